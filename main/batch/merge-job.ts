import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { concurrently } from '@shared/base/async/concurrently';
import { problemOf, UsageError, UserError } from '@shared/base/errors';
import { counted } from '@shared/base/strings/quantities';
import { DEFAULT_SHEET_CAPTION, gridOf } from '@shared/files/batch/merge';
import { textsOfDocument } from '@shared/files/fields/fill-document';
import { noticeOfUnknown } from '@shared/files/fields/fill';
import { fillEdits, withoutSizeFields } from '@shared/files/fields/fill-edit';
import { needsOf } from '@shared/files/fields/find';
import { valuesOfInfo } from '@shared/files/fields/info-values';
import { matchRows } from '@shared/files/fields/match-rows';
import { inOrderTaken } from '@shared/files/fields/order';
import { hasPages, outputFormatNamed } from '@shared/files/formats/formats';
import type { OutputOptions } from '@shared/files/output/options';
import { fillMaking, textsOfMaking, type Making } from '@shared/files/recipe/fill-recipe';
import { recipeOf } from '@shared/files/recipe/recipe';
import type { Applied, MergeJob } from '@shared/protocol/render';
import { aboutFile } from '../jobs/about-file';
import { formatOfFile, NOTHING_WRITTEN } from '../jobs/apply';
import type { Controls } from '../jobs/conversion';
import { Converter } from '../jobs/converter';
import { sheetFor, valuesOfPath } from '../jobs/fields/file-values';
import { readInputInfo, type InputInfo } from '../jobs/open/input';
import { makesSheets, mergeParts } from '../merge';
import { Remarks, type Part } from '../merge/merging';
import type { InputFile } from './inputs';
import { templateOf } from './job-template';
import { findMergeInputs } from './merge-inputs';

/** Reading the header of some formats takes the whole file. */
const HEADER_LANES = 4;

interface Examined extends InputFile {
  readonly info: InputInfo;
}

/** Reads every header before any work, so that a bad input does not end an hour of it. */
async function examine(
  files: readonly InputFile[],
  { read }: MergeJob,
  signal: AbortSignal,
): Promise<Examined[]> {
  const examined = new Array<Examined>(files.length);
  const errors = new Array<unknown>(files.length);
  await concurrently(files, HEADER_LANES, async (file, index) => {
    signal.throwIfAborted();
    const { path, problem } = file;
    try {
      if (problem) throw new UserError(problem.code, problem.message, problem);
      examined[index] = { ...file, info: await readInputInfo(path, read) };
    } catch (error) {
      errors[index] = aboutFile(error, path);
    }
  });
  const [first, ...others] = errors.filter(Boolean).map(problemOf);
  if (!first) return examined;
  const more = others.slice(0, 9).map(({ message }) => message);
  if (others.length > more.length)
    more.push(`Nor can ${counted(others.length - more.length, 'other file')} be read.`);
  throw new UserError(first.code, [first.message, ...more].join('\n'), {
    ...first,
    brief: undefined,
    ...(others.length > 0 && { nextStep: 'Mend those files, or leave them out.' }),
  });
}

/** Each input with its fields filled in. */
async function partsOf(
  files: readonly Examined[],
  job: MergeJob,
  making: Making,
  converter: Converter,
  remarks: Remarks,
): Promise<Part[]> {
  const { read, data } = job;
  const template = await templateOf({ ...recipeOf([]), read });
  const texts = [...textsOfMaking(making), ...(template ? textsOfDocument(template.document) : [])];
  const sheet = await sheetFor(texts, data);
  const seekers = files.map((file) => ({
    file,
    path: resolve(file.path),
    relative: file.relative,
  }));
  const rows = sheet && matchRows(sheet, seekers).values;
  const parts: Part[] = [];
  for (const [index, seeker] of seekers.entries()) {
    const { path, info } = seeker.file;
    const fields = {
      ...valuesOfPath(path),
      ...valuesOfInfo(info),
      index: index + 1,
      ...rows?.get(seeker),
    };
    try {
      const stacks = needsOf(texts).has('size')
        ? [fillEdits(withoutSizeFields(making.operations), fields)]
        : [];
      const [size] = await converter.measure({ path, info, read }, stacks);
      const pages = hasPages(info.format) ? info.frames : 1;
      parts.push({
        ...fillMaking(making, fields, size),
        path,
        pages,
        fields: { ...fields, ...size },
      });
    } catch (error) {
      throw aboutFile(error, path);
    }
    const unknown = noticeOfUnknown(texts, fields);
    if (unknown) remarks.add([unknown], path);
  }
  return parts;
}

/** The first picture fills in their fields. Its source is all the inputs together. */
function optionsOfWhole(
  { neverLarger, ...options }: OutputOptions,
  files: readonly InputFile[],
): OutputOptions {
  if (!neverLarger) return options;
  const sources = files.reduce((sum, { size }) => sum + size, 0);
  return { ...options, maxBytes: Math.min(sources, options.maxBytes ?? Infinity) };
}

/** Makes one file of many. The command line, the library and the Batch window do this. */
export async function mergeJob(
  job: MergeJob,
  opening: Promise<Converter>,
  { signal = new AbortController().signal, onProgress }: Controls = {},
): Promise<Applied> {
  const { output: path, read, operations, ifExists } = job;
  const format = outputFormatNamed(formatOfFile(path, job.options.format));
  if (!format)
    throw new UsageError(
      `Cannot write ${path}: a merge makes pages, frames or a sheet, and no layers.`,
    );
  if (ifExists === 'skip' && existsSync(path)) return NOTHING_WRITTEN;
  const grid = job.grid === undefined ? undefined : gridOf(job.grid);
  const sheets = makesSheets({ format, grid });
  const { caption = sheets ? DEFAULT_SHEET_CAPTION : undefined } = job.options;
  const making = { operations, options: { ...job.options, caption } };

  const { files, notices } = await findMergeInputs(
    job,
    sheets && format.frames !== 'pages',
    signal,
  );
  const examined = await examine(files, job, signal);
  const ordered = job.sort === 'taken' ? inOrderTaken(examined, ({ info }) => info) : examined;
  const remarks = new Remarks();
  remarks.add(notices);
  // A converter of its own reads a logo again, which may have changed since the last job.
  const converter = new Converter((await opening).gpu);
  try {
    const parts = await partsOf(ordered, job, making, converter, remarks);
    return await mergeParts({
      ...{ converter, parts, read, path, format, grid, remarks, signal, onProgress },
      overwrite: ifExists !== 'skip',
      options: optionsOfWhole(parts[0]?.options ?? {}, files),
    });
  } catch (error) {
    if (ifExists === 'skip' && problemOf(error).code === 'file-exists') return NOTHING_WRITTEN;
    throw error;
  } finally {
    await converter.close();
  }
}
