import { errorCode, fileError } from '../system/disk/file-errors';

/** File names and metadata can hold escape codes, which a terminal would obey. */
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** A reader that has had enough closes the pipe, which is no failure. A full disk is one. */
export function printBytes(bytes: Uint8Array): Promise<void> {
  return new Promise((resolve, reject) =>
    process.stdout.write(bytes, (error) =>
      error && errorCode(error) !== 'EPIPE'
        ? reject(fileError(error, 'write', 'standard output'))
        : resolve(),
    ),
  );
}

export function printError(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Two columns, the first as wide as its longest entry. */
export function columns(rows: readonly (readonly [string, string])[], indent = ''): string {
  const width = Math.max(...rows.map(([label]) => label.length));
  return rows.map(([label, text]) => `${indent}${label.padEnd(width)}  ${text}`).join('\n');
}
