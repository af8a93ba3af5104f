import type { Applied } from '@shared/protocol/render';
import { modifiedAt, setModified } from '../system/disk/file-dates';
import { codecOf } from '../formats/codecs';
import { makeFolderFor } from '../system/disk/atomic-write';
import { refuseToLoseText, refuseToReplaceRaw } from '../jobs/replaced-file';
import type { ExportResult } from '../jobs/write/request';
import { mergeIntoAnimation } from './animation';
import type { Merging } from './merging';
import { mergeIntoPages } from './pages';
import { mergeIntoSheets } from './sheets';

export function makesSheets({ format, grid }: Pick<Merging, 'format' | 'grid'>): boolean {
  return grid !== undefined || format.frames === 'one';
}

function write(merging: Merging): Promise<ExportResult> {
  if (makesSheets(merging)) return mergeIntoSheets(merging);
  const { format, options, remarks } = merging;
  if (options.page !== undefined && !format.options.includes('page')) {
    const message = `A page size is for a PDF or a contact sheet, and not for ${format.title}.`;
    remarks.add([{ code: 'option-ignored', message }]);
  }
  const { bind } = codecOf(format);
  return bind ? mergeIntoPages(merging, bind) : mergeIntoAnimation(merging);
}

/** Makes one file of many, atomically. What the format holds decides what kind. */
export async function mergeParts(merging: Merging): Promise<Applied> {
  const { path, options, parts, remarks } = merging;
  await refuseToReplaceRaw(path);
  await refuseToLoseText(path, options);
  await makeFolderFor(path);
  const modified = options.keepDates ? await modifiedAt(parts[0]?.path) : undefined;
  const { width, height, paths, bytes, notices } = await write(merging);
  for (const written of paths) await setModified(written, modified);
  return { width, height, paths, bytes, notices: [...remarks, ...notices] };
}
