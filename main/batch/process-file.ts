import { basename, extname } from 'node:path';
import type { BatchJob } from '@shared/batch/job';
import type { FileResult, FileStatus } from '@shared/batch/report';
import { isAbort, messageOf } from '@shared/errors';
import type { Decision, Destination } from './destination';
import { extensionOf } from './inputs';
import type { PlannedFile } from './naming';
import { RunError, type RenderedFiles, type RenderTask, type StagedOutput } from './tasks';

export interface FileContext {
  readonly job: BatchJob;
  readonly destination: Destination;
  render(task: RenderTask): Promise<RenderedFiles>;
  /** Called when the file that will replace an original is ready. If it throws, the original stays. */
  readonly beforeReplacing?: ((original: string) => Promise<void>) | undefined;
}

export function resultOf(
  { input }: PlannedFile,
  status: FileStatus,
  details: Partial<FileResult> = {},
): FileResult {
  const bytes = { bytesBefore: input.size, bytesAfter: 0 };
  return { input: input.path, outputs: [], status, message: '', ...bytes, ...details };
}

function sentences(texts: readonly (string | undefined)[]): string {
  return [...new Set(texts)].filter(Boolean).join(' ');
}

async function stage({ job, destination }: FileContext, decision: Decision): Promise<StagedOutput> {
  const output = job.recipe.outputs[decision.output];
  return {
    stagedPath: await destination.staging.newPath(),
    finalPath: destination.pathOf(decision.name),
    replacesOriginal: decision.replacesOriginal,
    operations: [...job.recipe.operations, ...(output?.operations ?? [])],
    options: { ...output?.options, format: extensionOf(decision.name) },
  };
}

async function write(
  context: FileContext,
  file: PlannedFile,
  decisions: readonly Decision[],
): Promise<FileResult> {
  const { job, destination } = context;
  const wanted = decisions.filter(({ skip }) => !skip);
  const staged = await Promise.all(wanted.map((decision) => stage(context, decision)));
  const read = { svgWidth: job.recipe.svgWidth, svgHeight: job.recipe.svgHeight };
  const input = file.input.path;
  const { files, notices } = await context.render({ kind: 'render', input, read, outputs: staged });

  const outputs: string[] = [];
  let bytesAfter = 0;
  for (const decision of decisions) {
    if (decision.skip) outputs.push(destination.pathOf(decision.name));
    if (decision.replacesOriginal) await context.beforeReplacing?.(input);
    for (const path of files[wanted.indexOf(decision)] ?? []) {
      const suffix = /-\d+$/.exec(basename(path, extname(path)))?.[0] ?? '';
      const published = await destination.publish(file, decision, { path, suffix });
      if (published) outputs.push(published.path);
      bytesAfter += published?.bytes ?? 0;
    }
  }
  if (bytesAfter === 0) return resultOf(file, 'skipped', { message: 'Its output already exists.' });
  file.written = true;
  file.names = decisions.map(({ name }) => name);
  const message = sentences([file.notice, ...notices, ...decisions.map(({ skip }) => skip)]);
  return resultOf(file, 'done', { outputs, message, bytesAfter });
}

/** Takes one file to its result. It throws only when the whole run is ending. */
export async function processFile(context: FileContext, file: PlannedFile): Promise<FileResult> {
  const { job, destination } = context;
  if (file.input.problem) return resultOf(file, 'failed', { message: file.input.problem });
  try {
    const decisions: Decision[] = [];
    for (const [output, name] of file.names.entries()) {
      decisions.push(await destination.decide(file, output, name));
    }
    const skipped = decisions.every(({ skip }) => skip);
    if (!skipped && !job.dryRun) return await write(context, file, decisions);
    const replacesOriginal = decisions.some((decision) => decision.replacesOriginal);
    const warning = replacesOriginal ? 'The original would be replaced.' : file.notice;
    return resultOf(file, skipped ? 'skipped' : 'planned', {
      outputs: decisions.map(({ name }) => destination.pathOf(name)),
      message: sentences([skipped ? undefined : warning, ...decisions.map(({ skip }) => skip)]),
      ...(replacesOriginal && { replacesOriginal }),
    });
  } catch (error) {
    if (error instanceof RunError || isAbort(error)) throw error;
    return resultOf(file, 'failed', { message: messageOf(error) });
  }
}
