import type { Notice } from '@shared/base/notices';
import { messageOf, problemOf, UserError } from '@shared/base/errors';
import { LossError } from '@shared/files/output/losses';
import { vipsImage } from '../system/vips';
import { openInput, readInputInfo, type Input } from '../jobs/open/input';
import { previewOf } from '../jobs/write/preview';
import type { Renderer } from '../jobs/renderer';
import { DiskFullError } from '../system/disk/file-errors';
import { withContents } from './staging';
import { RunError, type StagedFile } from './tasks';
import type { Preview, PreviewTask, RenderedFiles, RenderTask, StagedOutput, Task } from './tasks';

function underFinalName(text: string, { stagedPath, finalPath }: StagedOutput): string {
  return text.replaceAll(stagedPath, () => finalPath);
}

async function render(renderer: Renderer, input: Input, task: RenderTask): Promise<RenderedFiles> {
  const files: StagedFile[][] = [];
  const notices: Notice[] = [];
  for (const output of task.outputs) {
    try {
      const result = await renderer.write(input, {
        ...output,
        path: output.stagedPath,
        overwrite: true,
      });
      files.push(await withContents(result.paths));
      notices.push(...result.notices);
    } catch (error) {
      if (error instanceof LossError) return { files: [], notices: [], losses: error.losses };
      const Kind = error instanceof DiskFullError ? RunError : UserError;
      throw new Kind(problemOf(error).code, underFinalName(messageOf(error), output));
    }
  }
  return { files, notices };
}

async function preview(renderer: Renderer, input: Input, task: PreviewTask): Promise<Preview> {
  const plan = await renderer.plan(input, task.operations);
  const { width, height } = plan;
  const data = await previewOf(renderer.engine, plan, task.side);
  return { png: Buffer.from(data).toString('base64'), width, height };
}

/** A JPEG can be decoded at a fraction of its size, which makes a list of photos quick to show. */
async function quickPreview({ input, side }: PreviewTask): Promise<Preview | undefined> {
  const { format, width, height } = await readInputInfo(input);
  if (format !== 'jpeg') return undefined;
  const image = await vipsImage(input, { autoOrient: true, ignoreIcc: false });
  const png = await image
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .png({ compressionLevel: 1 })
    .toBuffer()
    // The ordinary way says what is wrong with the file.
    .catch(() => undefined);
  return png && { png: png.toString('base64'), width, height };
}

/** The child process's side of each task. */
export async function performTask(opening: Promise<Renderer>, task: Task): Promise<unknown> {
  const { input: path, read } = task;
  if (task.kind === 'inspect') {
    const info = await readInputInfo(path, read);
    return { info, sizes: await (await opening).measure({ path, info, read }, task.stacks) };
  }
  const unedited = task.kind === 'preview' && task.operations.length === 0;
  const quick = unedited && (await quickPreview(task));
  if (quick) return quick;
  // The first file is decoded while the GPU is still being opened.
  const input = await openInput(path, read);
  try {
    const renderer = await opening;
    return await (task.kind === 'render'
      ? render(renderer, input, task)
      : preview(renderer, input, task));
  } finally {
    await input.close();
  }
}
