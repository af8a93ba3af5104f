import { decodeText } from '../../base/strings/decode-text';

/** The paths in a list: one a line, or separated by NULs as `find -print0` writes them. */
export function parseFileList(bytes: Uint8Array): string[] {
  const text = decodeText(bytes);
  return text.split(text.includes('\0') ? '\0' : /\r\n|\r|\n/).filter((line) => line.trim() !== '');
}

/** A line without the spaces and quotes that copying and spreadsheets add around a path. */
export function tidyListedPath(line: string): string {
  return line.trim().replace(/^"(.*)"$/, (_, path: string) => path.replaceAll('""', '"'));
}
