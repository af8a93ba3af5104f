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
