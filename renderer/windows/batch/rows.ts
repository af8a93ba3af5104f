import type { FileResult } from '@shared/files/batch/report';
import type { ChosenFile } from '@shared/protocol/files';

/** Each result takes the place of its file's row. Those of files that have just arrived go last. */
export function withResults(
  rows: readonly FileResult[],
  results: readonly FileResult[],
): readonly FileResult[] {
  if (results.length === 0) return rows;
  const byInput = new Map([...rows, ...results].map((row) => [row.input, row]));
  return [...byInput.values()];
}

/** An input's path below its source folder, or else its name. */
export function shortName(input: string, sources: readonly ChosenFile[]): string {
  const folder = sources.find(
    ({ path }) => input.startsWith(path) && /[/\\]/.test(input.charAt(path.length)),
  );
  return folder ? input.slice(folder.path.length + 1) : (input.split(/[/\\]/).at(-1) ?? input);
}

/** A row's message without what the window shows already: the file's own name, and the folders. */
export function briefMessage({ brief, message }: FileResult): string {
  return brief ?? message;
}
