export const PROJECT = {
  title: 'Lozenge Project',
  extension: 'lozenge',
  mediaType: 'application/x-lozenge',
} as const;

/** Shown wherever a project is saved. */
export const PROJECT_NOTE =
  'A project keeps the original pictures and the undo history, with whatever you blurred or cropped away.';

export function isProjectPath(path: string): boolean {
  return path.toLowerCase().endsWith(`.${PROJECT.extension}`);
}
