import { closest } from 'fastest-levenshtein';

/** A sentence that suggests the nearest of `names`, with a leading space, or nothing. */
export function suggestion(given: string, names: readonly string[]): string {
  return names.length === 0 ? '' : ` Did you mean "${closest(given.toLowerCase(), names)}"?`;
}
