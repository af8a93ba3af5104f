import { Notices, type Notice } from '@shared/base/notices';
import type { BatchJob } from '@shared/files/batch/job';
import {
  remarkOnFailure,
  remarkOnNotices,
  type FileResult,
  type FileStatus,
} from '@shared/files/batch/report';
import { FileError, isAbort, problemOf } from '@shared/base/errors';
import { LossError } from '@shared/files/output/losses';
import { readingFor } from '@shared/files/recipe/recipe';
import type { RenderedFiles, RenderTask, StagedOutput } from '@shared/protocol/render';
import { isOpenedWhole } from '../formats';
import { FileExistsError } from '../system/disk/atomic-write';
import { removeTemporary } from '../system/disk/temporary-files';
import { sizeOf, type Contents } from './contents';
import { decide, writes, type Decision } from './decide';
import type { Destination } from './destination';
import { digestOfEdits, extensionOf, type InputFile } from './inputs';
import type { PlannedFile } from './naming';
import { RunError } from './run-error';

const NUMBERED: Notice = {
  code: 'names-numbered',
  message:
    'Some names were taken by other files. Those stay as they are, and the new files get numbers.',
};
const DOUBTFUL: Notice = {
  code: 'doubtful-cut-out',
  message: 'Some cut-outs need a look. Each of those files says why.',
};
const REPLACING: Notice = { code: 'replaces-original', message: 'The original would be replaced.' };
/** These are as true of one file as of the next. */
const SAID_ONCE: readonly Notice['code'][] = ['location-removed', 'edits-left-out'];
/** Another run that writes to the same folder can take a name at the last moment. */
const MAX_ATTEMPTS = 10;

export interface FileContext {
  readonly job: BatchJob;
  readonly destination: Destination;
  render(task: RenderTask): Promise<RenderedFiles>;
  sayOnce(notice: Notice): void;
  /**
   * Called when the file that will replace an original is ready. `real` is where the original's
   * bytes are. If it throws, the original stays.
   */
  readonly beforeReplacing?: ((original: string, real: string) => Promise<void>) | undefined;
}

export function resultOf(
  { input }: PlannedFile,
  status: FileStatus,
  details: Partial<FileResult> = {},
): FileResult {
  const bytes = { bytesBefore: input.size, bytesAfter: 0 };
  return { input: input.path, outputs: [], status, message: '', ...bytes, ...details };
}

function noticesOf({ notice, outputs }: PlannedFile): (Notice | undefined)[] {
  return [notice, ...outputs.map((output) => output.notice)];
}

function sentences(texts: readonly (string | undefined)[]): string {
  return [...new Set(texts)].filter(Boolean).join(' ');
}

async function stage(
  { destination }: FileContext,
  file: PlannedFile,
  decision: Decision,
): Promise<StagedOutput> {
  const output = file.outputs[decision.output];
  return {
    stagedPath: await destination.staging.newPath(),
    finalPath: destination.pathOf(decision.name),
    replacesOriginal: decision.replacesOriginal ?? false,
    operations: output?.operations ?? [],
    fields: destination.job.recipe.read?.template ? output?.fields : undefined,
    options: { ...output?.options, format: extensionOf(decision.name) },
  };
}

function describe(
  context: FileContext,
  file: PlannedFile,
  decisions: readonly Decision[],
  notices: readonly (Notice | undefined)[],
): FileResult {
  const { job, destination } = context;
  const skipped = decisions.every(({ skip }) => skip);
  if (job.ifExists === 'auto' && decisions.some(({ number, skip }) => number > 1 && !skip)) {
    context.sayOnce(NUMBERED);
  }
  const own = new Notices();
  for (const notice of skipped ? [] : notices) {
    if (notice && SAID_ONCE.includes(notice.code)) context.sayOnce(notice);
    else if (notice) own.include(notice);
    if (notice?.code === DOUBTFUL.code) context.sayOnce(DOUBTFUL);
  }
  const remark = remarkOnNotices([...own]);
  const names = decisions.flatMap(({ name, parts, output }) => {
    // A dry run names the frames that a recipe makes as one, since there may be thousands.
    const madeFrames = job.recipe.outputs[output]?.options.frames !== undefined;
    return job.dryRun && madeFrames ? [name] : parts.map((part) => part.name);
  });
  return resultOf(file, skipped ? 'skipped' : job.dryRun ? 'planned' : 'done', {
    outputs: names.map((name) => destination.pathOf(name)),
    ...remark,
    message: sentences([remark.message, ...decisions.map(({ skip }) => skip)]),
  });
}

/** Most sources are hashed only where they are decoded, since this process serves all the others. */
async function expectSource(
  contents: Contents,
  { path, format, size, edits }: InputFile,
): ReturnType<Contents['awaiting']> {
  if (format && !edits && isOpenedWhole(format, size)) return contents.awaiting(path);
  const content = await contents.of(path);
  return () => Promise.resolve(content);
}

async function write(
  context: FileContext,
  file: PlannedFile,
  expected: readonly Decision[],
): Promise<FileResult> {
  const { job, destination, beforeReplacing } = context;
  const { input } = file;
  // The original goes last: once it has, the other outputs can no longer be made.
  const wanted = expected
    .filter(({ skip }) => !skip)
    .sort((a, b) => Number(a.replacesOriginal ?? 0) - Number(b.replacesOriginal ?? 0));
  const sourceGiven = await expectSource(destination.contents, input);
  const {
    files,
    notices,
    losses,
    source: found,
  } = await context.render({
    input: input.path,
    read: readingFor(job.recipe),
    outputs: await Promise.all(wanted.map((decision) => stage(context, file, decision))),
  });
  if (losses) {
    return resultOf(file, 'failed', {
      ...remarkOnFailure(new LossError(input.path, losses)),
      losses,
    });
  }

  const source = await sourceGiven(found);
  const decisions = [...expected];
  let bytesAfter = 0;
  for (const [index, { output, wanted: name }] of wanted.entries()) {
    const staged = files[index] ?? [];
    const edits = await digestOfEdits(input.path, job.recipe.read ?? {});
    if ((await destination.contents.of(input.path)) !== source || edits !== input.edits) {
      throw new FileError(
        'file-changed',
        input.path,
        (name) => `${name} changed while it was being processed.`,
      );
    }
    // The destination may have changed meanwhile, and a file there may prove to be this result.
    const contents = staged.map(({ content }) => content);
    const decision = await decide(destination, { input, output, wanted: name, contents });
    await destination.publish({
      input,
      source,
      decision,
      staged,
      beforeReplacing: decision.replacesOriginal && beforeReplacing?.bind(undefined, input.path),
    });
    decisions[output] = decision;
    for (const [part, { path, content }] of staged.entries()) {
      if (decision.parts[part] && writes(decision.parts[part])) bytesAfter += sizeOf(content);
      else await removeTemporary(path);
    }
  }
  return { ...describe(context, file, decisions, [...noticesOf(file), ...notices]), bytesAfter };
}

async function attempt(context: FileContext, file: PlannedFile): Promise<FileResult> {
  const { job, destination } = context;
  const decisions: Decision[] = [];
  for (const [output, { name, parts }] of file.outputs.entries()) {
    const contents = Array.from({ length: parts }, () => undefined);
    const decision = await decide(destination, {
      input: file.input,
      output,
      wanted: name,
      contents,
    });
    if (decision.skipsInput) return describe(context, file, [decision], []);
    decisions.push(decision);
  }
  if (!job.dryRun && decisions.some(({ skip }) => !skip)) return write(context, file, decisions);
  const replacesOriginal = decisions.some((decision) => decision.replacesOriginal);
  const result = describe(
    context,
    file,
    decisions,
    replacesOriginal ? [REPLACING] : noticesOf(file),
  );
  return replacesOriginal ? { ...result, replacesOriginal } : result;
}

/** Takes one file to its result. It throws only when the whole run is ending. */
export async function processFile(context: FileContext, file: PlannedFile): Promise<FileResult> {
  if (file.input.problem) return resultOf(file, 'failed', remarkOnFailure(file.input.problem));
  for (let attempts = 1; ; attempts++) {
    try {
      return await attempt(context, file);
    } catch (error) {
      if (error instanceof RunError || isAbort(error)) throw error;
      if (error instanceof FileExistsError && attempts < MAX_ATTEMPTS) continue;
      return resultOf(file, 'failed', remarkOnFailure(problemOf(error)));
    }
  }
}
