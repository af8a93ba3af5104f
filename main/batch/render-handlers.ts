import type { Notice } from '@shared/base/notices';
import { underName } from '@shared/base/errors';
import { LossError } from '@shared/files/output/losses';
import type { RenderedFiles, RenderTask } from '@shared/protocol/render';
import type { RenderRequests, StagedFile } from '@shared/protocol/render';
import type { Call, Handlers } from '@shared/protocol/responder';
import { openInput, readInputInfo, type Input } from '../jobs/open/input';
import { applyJob } from '../jobs/apply';
import { withBytesAsFile } from '../jobs/open/bytes-as-file';
import { replacedInput } from '../jobs/replaced-file';
import { readingWith, type Converter } from '../jobs/converter';
import { contentOf, type Content } from './contents';
import { previewFile, sampleFile } from './previewing';
import { withContents } from './staging';

function contentRead({ original }: Input, path: string): Content | undefined {
  if (original?.path !== path || !original.sha256) return undefined;
  return contentOf(original.info.bytes, Buffer.from(original.sha256, 'hex'));
}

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

export function renderHandlers(opening: Promise<Converter>): Handlers<RenderRequests> {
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
    async 'file.render'(task, call) {
      const { signal } = call;
      const input = await openInput(task.input, {
        ...task.read,
        ...readingWith(opening, signal),
        signal,
      });
      try {
        return await render(await opening, input, task, call);
      } finally {
        await input.close();
      }
    },
    'file.preview': (task, { signal }) => previewFile(task, opening, signal),
    'file.sample': (task, { signal }) => sampleFile(task, opening, signal),
  };
}
