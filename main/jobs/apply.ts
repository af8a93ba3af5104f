import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { problemOf, underName, UsageError } from '@shared/base/errors';
import { sizeOf } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { formatForSource } from '@shared/files/formats/fallback-format';
import { writableFormatNamed, writableFormatOfPath } from '@shared/files/formats/formats';
import { OUTPUT_EXTENSIONS } from '@shared/files/output/options';
import { anyJoinsSlices } from '@shared/operations/registry';
import type { Applied, ApplyJob } from '@shared/protocol/render';
import { makeFolderFor } from '../system/disk/atomic-write';
import { isFolder, realLocation } from '../system/disk/paths';
import { aboutFile } from './about-file';
import type { Controls, Output } from './conversion';
import { Converter, readingWith } from './converter';
import { fillForInput, valuesOfJob } from './fill-job';
import { withBytesAsFile, withPrivateFolder } from './open/bytes-as-file';
import { openInput, planInput, readInputInfo, volumeInput, type Input } from './open/input';
import { openRawVolume } from './open/raw-volume';
import { openSliceFolder } from './open/slice-folder';
import { replacedInput } from './replaced-file';

export const NOTHING_WRITTEN: Applied = { width: 0, height: 0, paths: [], bytes: 0, notices: [] };

type Target = Pick<Output, 'path' | 'overwrite'> & { format: string; inPlace?: boolean };

async function openSource(
  path: string,
  job: ApplyJob,
  opening: Promise<Converter>,
  { signal }: Controls,
): Promise<Input> {
  if (job.raw) return volumeInput(await openRawVolume(path, job.raw));
  if (anyJoinsSlices(job.operations) && (await isFolder(path)))
    return volumeInput(await openSliceFolder(path));
  return openInput(path, { ...job.read, ...readingWith(opening, signal), signal });
}

async function convert(
  source: string,
  { path, overwrite, format, inPlace }: Target,
  job: ApplyJob,
  opening: Promise<Converter>,
  controls: Controls,
): Promise<Applied> {
  const known = await valuesOfJob(job);
  // The file is decoded while the GPU is still being opened.
  const input = await openSource(source, job, opening, controls);
  let converter: Converter | undefined;
  try {
    // A converter of its own reads a logo again, which may have changed since the last job.
    const own = (converter = new Converter((await opening).gpu));
    const blame = (error: unknown): never => {
      throw aboutFile(underName(error, source, job.input), job.input);
    };
    const filled = await fillForInput(job, known, input, (edits) =>
      own.run((planner) => planInput(planner, input, edits).then(sizeOf)),
    ).catch(blame);
    await makeFolderFor(path);
    const output: Output = {
      ...{ path, overwrite, operations: filled.operations, options: { ...filled.options, format } },
      fields: filled.fields,
      replaces: inPlace ? replacedInput(input) : undefined,
    };
    const { width, height, paths, bytes, notices } = await own
      .write(input, output, controls)
      .catch(blame);
    return { width, height, paths, bytes, notices: [...filled.notices, ...notices] };
  } finally {
    await Promise.all([input.close(), converter?.close()]);
  }
}

/** The extension chooses. A format that is given must agree with it, or stand in for a missing one. */
export function formatOfFile(path: string, given: string | undefined): string {
  const [own, asked] = [writableFormatOfPath(path), writableFormatNamed(given ?? '')];
  if (own && asked && own !== asked)
    throw new UsageError(`Cannot write ${path}: its name says ${own.title}, not ${asked.title}.`);
  const format = own ?? asked;
  if (format) return format.name;
  const known = OUTPUT_EXTENSIONS.join(', ');
  throw new UsageError(`Cannot write ${path}: its extension must be one of ${known}.`);
}

/** Undefined if the file is there, and is to be left. */
async function targetOf(path: string, job: ApplyJob): Promise<Target | undefined> {
  const { input, bytes, ifExists, options } = job;
  const format = formatOfFile(path, options.format);
  if (ifExists === 'skip' && existsSync(path)) return undefined;
  const inPlace =
    !bytes && existsSync(input) && (await realLocation(input)) === (await realLocation(path));
  if (inPlace && ifExists !== 'overwrite') {
    throw new UsageError(`${path} is the input. To replace it, add --if-exists overwrite.`, {
      subject: path,
    });
  }
  return { path, format, inPlace, overwrite: ifExists !== 'skip' };
}

async function formatOfBytes(
  source: string,
  { options, raw, read }: ApplyJob,
): Promise<{ name: string; notices: Notice[] }> {
  if (options.format) return { name: options.format, notices: [] };
  if (raw || (await isFolder(source))) throw new UsageError('Give the format to write.');
  const { format, notice } = formatForSource(await readInputInfo(source, read));
  return { name: format.name, notices: notice ? [notice] : [] };
}

function toBytes(
  source: string,
  job: ApplyJob,
  opening: Promise<Converter>,
  controls: Controls,
): Promise<Applied> {
  return withPrivateFolder(async (folder) => {
    const { name: format, notices } = await formatOfBytes(source, job);
    const path = join(folder, `result.${format}`);
    const target = { path, format, overwrite: true };
    // Bytes are one file, so pages cannot have one each.
    const { frames, numbered = frames === undefined ? false : undefined } = job.options;
    const one = { ...job, options: { ...job.options, numbered } };
    const result = await convert(source, target, one, opening, controls).catch((error: unknown) => {
      throw underName(error, path, 'the result');
    });
    if (result.paths[0] !== path)
      throw new UsageError(
        'Numbered frames need a file name. Name one, or write GIF, WebP or TIFF.',
      );
    const data = await readFile(path);
    return { ...result, paths: [], data, notices: [...notices, ...result.notices] };
  });
}

/** Edits one picture, from a file or bytes to a file or bytes. The command line and the library do this. */
export async function applyJob(
  job: ApplyJob,
  opening: Promise<Converter>,
  controls: Controls = {},
): Promise<Applied> {
  const { input, bytes, output } = job;
  if (output === undefined)
    return withBytesAsFile(input, bytes, (source) => toBytes(source, job, opening, controls));
  const target = await targetOf(output, job);
  if (!target) return NOTHING_WRITTEN;
  return withBytesAsFile(input, bytes, (source) =>
    convert(source, target, job, opening, controls).catch((error: unknown) => {
      // Whether the files are numbered is known only once the input is open.
      if (job.ifExists === 'skip' && problemOf(error).code === 'file-exists')
        return NOTHING_WRITTEN;
      throw error;
    }),
  );
}
