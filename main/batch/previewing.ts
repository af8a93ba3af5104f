// What the Batch window shows of a file before a run.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { underName } from '@shared/base/errors';
import { sizeOf } from '@shared/base/geometry/rect';
import { formatForSource } from '@shared/files/formats/fallback-format';
import { FORMATS } from '@shared/files/formats/table';
import type { Preview, PreviewTask, Sample, SampleTask } from '@shared/protocol/render';
import { readEmbeddedPreview } from '../formats';
import { applyJob } from '../jobs/apply';
import { readingWith, type Converter } from '../jobs/converter';
import { fillForInput, valuesOfJob } from '../jobs/fill-job';
import { withPrivateFolder } from '../jobs/open/bytes-as-file';
import { openInput, planInput, readInputInfo } from '../jobs/open/input';
import { previewOf } from '../jobs/write/preview';
import { sidecarToUse } from '../storage/folder/find-sidecar';
import { vipsImage } from '../system/vips';

/** Anything larger is there to show the result, which a RAW file's own preview is not. */
const MAX_THUMBNAIL_SIDE = 128;
/** A page shows these as they are. */
const BROWSER_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/avif', 'image/gif'];

/** Undefined if there is no quicker way than to decode the whole file. */
async function quickPreview({ input, read, side }: PreviewTask): Promise<Preview | undefined> {
  if (read.template ?? (await sidecarToUse(input, read))) return undefined;
  const { format, width, height } = await readInputInfo(input);
  const image = FORMATS[format].shrinksOnLoad
    ? await vipsImage(input, { autoOrient: true, ignoreIcc: false })
    : side <= MAX_THUMBNAIL_SIDE && (await readEmbeddedPreview(input).catch(() => undefined));
  if (!image) return undefined;
  const png = await image
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .png({ compressionLevel: 1 })
    .toBuffer()
    // The ordinary way says what is wrong with the file.
    .catch(() => undefined);
  return png && { png, width, height };
}

export async function previewFile(
  task: PreviewTask,
  opening: Promise<Converter>,
  signal: AbortSignal,
): Promise<Preview> {
  const quick = task.operations.length === 0 && (await quickPreview(task));
  if (quick) return quick;
  const job = { ...task, options: {} };
  const known = await valuesOfJob(job);
  const input = await openInput(task.input, {
    ...task.read,
    ...readingWith(opening, signal),
    signal,
  });
  try {
    return await (
      await opening
    ).run(async (planner) => {
      const { operations, fields } = await fillForInput(job, known, input, (edits) =>
        planInput(planner, input, edits).then(sizeOf),
      );
      const plan = await planInput(planner, input, operations, { fields, signal });
      return { png: await previewOf(planner.engine, plan, task.side), ...sizeOf(plan) };
    });
  } finally {
    await input.close();
  }
}

async function pictureOf(
  path: string,
  opening: Promise<Converter>,
  signal: AbortSignal,
): Promise<Sample['picture']> {
  const { format, colorModel, width, height } = await readInputInfo(path);
  const type = BROWSER_TYPES.find((one) => one === FORMATS[format].mediaTypes[0]);
  if (type && colorModel !== 'cmyk') return { type, data: await readFile(path) };
  const task = { input: path, read: {}, operations: [], side: Math.max(width, height) };
  return { type: 'image/png', data: (await previewFile(task, opening, signal)).png };
}

/** Writes the real file where nobody sees it, and reads it again. */
export function sampleFile(
  { shown, ...job }: SampleTask,
  opening: Promise<Converter>,
  signal: AbortSignal,
): Promise<Sample> {
  return withPrivateFolder(async (folder) => {
    const format =
      job.options.format ??
      formatForSource(await readInputInfo(job.input, job.read)).format.extensions[0];
    const output = join(folder, `result.${format}`);
    const { paths, ...made } = await applyJob({ ...job, output }, opening, { signal }).catch(
      (error: unknown) => {
        throw underName(error, output, 'the result');
      },
    );
    const [first = output] = paths;
    return { ...made, picture: shown ? await pictureOf(first, opening, signal) : undefined };
  });
}
