import { DOUBTS } from '@shared/base/notices';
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

/** An input's name, and its folder from the source's own down. A file that was added alone has just its own. */
export function placeOf(
  input: string,
  sources: readonly ChosenFile[],
): { name: string; folder: string } {
  const source = sources.find(
    ({ path }) => input.startsWith(path) && /[/\\]/.test(input.charAt(path.length)),
  );
  const parts = input.split(/[/\\]/);
  const depth = source ? input.slice(source.path.length).split(/[/\\]/).length : 2;
  return { name: parts.at(-1) ?? input, folder: parts.slice(-depth, -1).join(' › ') };
}

/** It was made, but may be wrong. */
export function needsLook({ status, code }: FileResult): boolean {
  return status === 'done' && DOUBTS.some((doubt) => doubt === code);
}

/** A row's message without what the window shows already: the file's own name, and the folders. */
export function briefMessage({ brief, message }: FileResult): string {
  return brief ?? message;
}
