export const PROJECT = {
  title: 'Lozenge Project',
  extension: 'lozenge',
  mediaType: 'application/x-lozenge',
} as const;

export const PROJECT_LIMITS = {
  /** For each JSON file. */
  bytes: 64e6,
  values: 4_000_000,
  depth: 256,
  /** Of undo, and again of redo. */
  steps: 10_000,
  /** What all the steps together may change, counted in values. It bounds the time that opening takes. */
  changedValues: 20_000_000,
} as const;

/** Shown wherever a project is saved. */
export const PROJECT_NOTE =
  'A project keeps the original pictures and the undo history, with whatever you blurred or cropped away.';

export function isProjectPath(path: string): boolean {
  return path.toLowerCase().endsWith(`.${PROJECT.extension}`);
}
