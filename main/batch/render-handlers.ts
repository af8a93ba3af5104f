import { FORMATS } from '@shared/files/formats/table';
import type { Notice } from '@shared/base/notices';
import { underName } from '@shared/base/errors';
import { LossError } from '@shared/files/output/losses';
import type { Preview, PreviewTask, RenderedFiles, RenderTask } from '@shared/protocol/render';
import type { RenderRequests, StagedFile } from '@shared/protocol/render';
import type { Call, Handlers } from '@shared/protocol/responder';
import { vipsImage } from '../system/vips';
import { openInput, readInputInfo, type Input } from '../jobs/open/input';
import { previewOf } from '../jobs/write/preview';
import type { Renderer } from '../jobs/renderer';
import { withContents } from './staging';

async function render(
  renderer: Renderer,
  input: Input,
  task: RenderTask,
  { signal, progress }: Call<number>,
): Promise<RenderedFiles> {
  const files: StagedFile[][] = [];
  const notices: Notice[] = [];
  for (const [index, output] of task.outputs.entries()) {
    try {
      const result = await renderer.write(
        input,
        { ...output, path: output.stagedPath, overwrite: true },
        { signal, onProgress: (fraction) => progress((index + fraction) / task.outputs.length) },
      );
      files.push(await withContents(result.paths));
      notices.push(...result.notices);
    } catch (error) {
      if (error instanceof LossError) return { files: [], notices: [], losses: error.losses };
      throw underName(error, output.stagedPath, output.finalPath);
    }
  }
  return { files, notices };
}

async function preview(renderer: Renderer, input: Input, task: PreviewTask): Promise<Preview> {
  const plan = await renderer.plan(input, task.operations);
  const { width, height } = plan;
  return { png: await previewOf(renderer.engine, plan, task.side), width, height };
}

/** Undefined if there is no quicker way than to decode the whole file. */
async function quickPreview({ input, side }: PreviewTask): Promise<Preview | undefined> {
  const { format, width, height } = await readInputInfo(input);
  if (!FORMATS[format].shrinksOnLoad) return undefined;
  const image = await vipsImage(input, { autoOrient: true, ignoreIcc: false });
  const png = await image
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .png({ compressionLevel: 1 })
    .toBuffer()
    // The ordinary way says what is wrong with the file.
    .catch(() => undefined);
  return png && { png, width, height };
}

export function renderHandlers(opening: Promise<Renderer>): Handlers<RenderRequests> {
  async function withInput<Result>(
    { input: path, read }: RenderTask | PreviewTask,
    signal: AbortSignal,
    use: (renderer: Renderer, input: Input) => Promise<Result>,
  ): Promise<Result> {
    // The first file is decoded while the GPU is still being opened.
    const input = await openInput(path, { ...read, signal });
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
    'file.render': (task, call) =>
      withInput(task, call.signal, (renderer, input) => render(renderer, input, task, call)),
    'file.preview': async (task, { signal }) =>
      (task.operations.length === 0 && (await quickPreview(task))) ||
      withInput(task, signal, (renderer, input) => preview(renderer, input, task)),
  };
}
