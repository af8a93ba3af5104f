import { FORMATS } from '@shared/files/formats/table';
import type { Notice } from '@shared/base/notices';
import { underName } from '@shared/base/errors';
import { LossError } from '@shared/files/output/losses';
import type { Preview, PreviewTask, RenderedFiles, RenderTask } from '@shared/protocol/render';
import type { RenderRequests, StagedFile } from '@shared/protocol/render';
import type { Call, Handlers } from '@shared/protocol/responder';
import { sidecarToUse } from '../storage/folder/find-sidecar';
import { readEmbeddedPreview } from '../formats';
import { vipsImage } from '../system/vips';
import { openInput, planInput, readInputInfo, type Input } from '../jobs/open/input';
import { previewOf } from '../jobs/write/preview';
import { applyJob } from '../jobs/apply';
import { withBytesAsFile } from '../jobs/open/bytes-as-file';
import { replacedInput } from '../jobs/replaced-file';
import { readingWith, type Converter } from '../jobs/converter';
import { contentOf, type Content } from './contents';
import { withContents } from './staging';

function contentRead({ original }: Input, path: string): Content | undefined {
  if (original?.path !== path || !original.sha256) return undefined;
  return contentOf(original.info.bytes, Buffer.from(original.sha256, 'hex'));
}

/** Anything larger is there to show the result, which a RAW file's own preview is not. */
const MAX_THUMBNAIL_SIDE = 128;

async function render(
  converter: Converter,
  input: Input,
  task: RenderTask,
  { signal, progress }: Call<number>,
): Promise<RenderedFiles> {
  const files: StagedFile[][] = [];
  const notices: Notice[] = [];
  for (const [index, output] of task.outputs.entries()) {
    try {
      const result = await converter.write(
        input,
        {
          ...output,
          path: output.stagedPath,
          overwrite: true,
          replaces: output.replacesOriginal ? replacedInput(input) : undefined,
        },
        { signal, onProgress: (fraction) => progress((index + fraction) / task.outputs.length) },
      );
      files.push(await withContents(result.paths));
      notices.push(...result.notices);
    } catch (error) {
      if (error instanceof LossError) return { files: [], notices: [], losses: error.losses };
      throw underName(error, output.stagedPath, output.finalPath);
    }
  }
  return { files, notices, source: contentRead(input, task.input) };
}

function preview(converter: Converter, input: Input, task: PreviewTask): Promise<Preview> {
  return converter.run(async (planner) => {
    const plan = await planInput(planner, input, task.operations);
    const { width, height } = plan;
    return { png: await previewOf(planner.engine, plan, task.side), width, height };
  });
}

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

export function renderHandlers(opening: Promise<Converter>): Handlers<RenderRequests> {
  async function withInput<Result>(
    { input: path, read }: RenderTask | PreviewTask,
    signal: AbortSignal,
    use: (converter: Converter, input: Input) => Promise<Result>,
  ): Promise<Result> {
    const input = await openInput(path, { ...read, ...readingWith(opening, signal), signal });
    try {
      return await use(await opening, input);
    } finally {
      await input.close();
    }
  }

  return {
    async 'file.inspect'({ input: path, read, stacks }) {
      const info = await readInputInfo(path, read);
      return { info, sizes: await (await opening).measure({ path, info, read }, stacks) };
    },
    'file.describe': ({ input, bytes, read }) =>
      withBytesAsFile(input, bytes, (path) => readInputInfo(path, read)),
    'files.merge': async (job, { signal, progress: onProgress }) =>
      (await import('./merge-job')).mergeJob(job, opening, { signal, onProgress }),
    'file.apply': (job, { signal, progress: onProgress }) =>
      applyJob(job, opening, { signal, onProgress }),
    'file.render': (task, call) =>
      withInput(task, call.signal, (converter, input) => render(converter, input, task, call)),
    'file.preview': async (task, { signal }) =>
      (task.operations.length === 0 && (await quickPreview(task))) ||
      withInput(task, signal, (converter, input) => preview(converter, input, task)),
  };
}
