import { basename, dirname, parse, resolve } from 'node:path';
import { checkFields } from '@shared/files/fields/check-columns';
import type { Sheet } from '@shared/files/fields/sheet';
import type { FieldValues } from '@shared/files/fields/values';
import { readSheet } from './read-sheet';

export function valuesOfPath(path: string): FieldValues {
  const { name, ext } = parse(path);
  return { name, ext: ext.slice(1), folder: basename(dirname(resolve(path))) };
}

/** Reads the spreadsheet if there is one. Throws a `UserError` if the texts could never be filled. */
export async function sheetFor(
  texts: readonly string[],
  path: string | undefined,
): Promise<Sheet | undefined> {
  const sheet = path === undefined ? undefined : await readSheet(path);
  checkFields(texts, sheet);
  return sheet;
}
