import { basename, resolve } from 'node:path';
import type { Size } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { noticeOfUnknown } from '@shared/files/fields/fill';
import { textsOfDocument } from '@shared/files/fields/fill-document';
import { fillEdits, withoutSizeFields } from '@shared/files/fields/fill-edit';
import { needsOf } from '@shared/files/fields/find';
import { valuesOfInfo } from '@shared/files/fields/info-values';
import { matchRows } from '@shared/files/fields/match-rows';
import type { FieldValues } from '@shared/files/fields/values';
import { fillMaking, textsOfMaking, type Making } from '@shared/files/recipe/fill-recipe';
import type { Edit } from '@shared/operations/declaring/operation';
import type { ApplyJob } from '@shared/protocol/render';
import type { Input } from './open/input';
import { sheetFor, valuesOfPath } from './fields/file-values';

async function textsOfTemplate(path: string): Promise<string[]> {
  const { readTemplateDocument } = await import('./open/template-file');
  return textsOfDocument(await readTemplateDocument(path));
}

/**
 * What is known of a job's one picture before it is opened. Throws a `UserError` if a field
 * could not be filled for any picture.
 */
export async function valuesOfJob(job: ApplyJob): Promise<FieldValues> {
  const { input, bytes, data, read, fields } = job;
  const drawn = read.template === undefined ? [] : await textsOfTemplate(read.template);
  const sheet = await sheetFor([...textsOfMaking(job), ...drawn], data);
  if (bytes) return { index: 1, whyNoRow: 'It has no name to find its row by.' };
  const file = { path: resolve(input), relative: basename(input) };
  return {
    ...valuesOfPath(input),
    index: 1,
    ...(sheet && matchRows(sheet, [file]).values.get(file)),
    ...fields,
  };
}

/** `measure` gives the size of the input after some edits. Throws a `UserError`. */
export async function fillForInput(
  making: Making,
  known: FieldValues,
  { original, template }: Input,
  measure: (edits: readonly Edit[]) => Promise<Size>,
): Promise<Making & { notices: Notice[] }> {
  const values = { ...valuesOfInfo(original?.info), ...known };
  const texts = [...textsOfMaking(making), ...(template?.texts ?? [])];
  const size = needsOf(texts).has('size')
    ? await measure(fillEdits(withoutSizeFields(making.operations), values))
    : undefined;
  const notice = noticeOfUnknown(texts, values);
  return { ...fillMaking(making, values, size), notices: notice ? [notice] : [] };
}
