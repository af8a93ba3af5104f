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
export function briefMessage(
  { input, message }: FileResult,
  destination: string | undefined,
): string {
  const repeated = [`${input}: `, `Cannot open ${input}: `].find((start) =>
    message.startsWith(start),
  );
  const cause = message.slice(repeated?.length).replaceAll(input, () => shortName(input, []));
  const brief = destination
    ? cause.replaceAll(`${destination}/`, '').replaceAll(`${destination}\\`, '')
    : cause;
  return repeated?.startsWith('Cannot') ? brief.charAt(0).toUpperCase() + brief.slice(1) : brief;
}

/** Patterns as they are typed in one field. A comma in braces belongs to its pattern. */
export function splitPatterns(text: string): string[] {
  return text
    .split(/[,;](?![^{]*\})/)
    .map((pattern) => pattern.trim())
    .filter(Boolean);
}
