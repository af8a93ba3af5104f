// What `import 'lozenge'` gives. Dawn and libvips change globals, so pixels are handled in other processes.
import { wordedFor } from '@shared/base/error-codes';
import { UsageError, UserError } from '@shared/base/errors';
import { MERGE_OPTIONS } from '@shared/files/batch/merge';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { publicReport, publicResult } from '@shared/files/batch/report';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { withDefaults } from '@shared/files/options/declaration';
import { readOptions } from '@shared/files/options/reading';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import type { Applied } from '@shared/protocol/render';
import type * as Api from '../../types';
import { IdlePool } from '../batch/idle-pool';
import { ProcessPool } from '../batch/process-pool';
import { BatchRun } from '../batch/run';
import { applyJobOf } from '../jobs/apply-job';
import { mergeJobOf } from '../jobs/merge-job-of';
import { asItIs, checkNames, pathOf, recipeIn, sourceOf } from './arguments';
import { failingWithCode } from './failure';

const READING = ['signal', ...Object.keys(READ_OPTIONS)];
const EDITING = [
  ...READING,
  ...Object.keys(OUTPUT_OPTIONS),
  ...['operations', 'recipe', 'data', 'output', 'onProgress'],
];

const pool = new IdlePool();

function publicOutcome({ data, notices, ...rest }: Applied): Api.Applied {
  return {
    ...rest,
    ...(data && { data: Buffer.from(data.buffer, data.byteOffset, data.byteLength) }),
    notices: notices.map(({ code, message, nextStep }) => ({
      code,
      message,
      nextStep: wordedFor('command', nextStep),
    })),
  };
}

export function apply(source: Api.Source, options: Api.ApplyOptions = {}): Promise<Api.Applied> {
  return failingWithCode(options?.signal, async () => {
    checkNames(options, [...EDITING, 'ifExists', 'recipeOutput', 'raw']);
    const { signal, onProgress } = options;
    const { input, bytes } = sourceOf(source);
    const output = options.output === undefined ? undefined : pathOf(options.output, 'output');
    const job = applyJobOf(input, await recipeIn(options), { ...options, output }, asItIs);
    return publicOutcome(await pool.run('file.apply', { ...job, bytes }, { signal, onProgress }));
  });
}

export function merge(
  sources: Api.Path | readonly Api.Path[],
  options: Api.MergeOptions,
): Promise<Api.Applied> {
  return failingWithCode(options?.signal, async () => {
    checkNames(options, [
      ...EDITING,
      ...Object.keys(MERGE_OPTIONS),
      'sort',
      'ifExists',
      'recipeOutput',
    ]);
    const { signal, onProgress } = options;
    const paths = [sources].flat().map((path) => pathOf(path, 'An input'));
    const given = { ...options, output: pathOf(options.output, 'output') };
    const job = mergeJobOf(paths, await recipeIn(options), given, asItIs);
    return publicOutcome(await pool.run('files.merge', job, { signal, onProgress }));
  });
}

export function info(source: Api.Source, options: Api.InfoOptions = {}): Promise<Api.Info> {
  return failingWithCode(options?.signal, () => {
    checkNames(
      options,
      READING.filter((name) => !name.startsWith('template')),
    );
    const task = { ...sourceOf(source), read: readOptions(READ_OPTIONS, options) };
    return pool.run('file.describe', task, { signal: options.signal });
  });
}

export function batch(
  sources: Api.Path | readonly Api.Path[],
  options: Api.BatchOptions,
): Promise<Api.Report> {
  return failingWithCode(options?.signal, async () => {
    checkNames(options, [...EDITING, ...Object.keys(BATCH_OPTIONS), 'name', 'sort', 'onResult']);
    const { signal, onProgress, onResult } = options;
    const paths = [sources].flat().map((path) => pathOf(path, 'An input'));
    if (paths.length === 0) throw new UsageError('Give at least one folder or file to process.');
    const settled = withDefaults(BATCH_OPTIONS, readOptions(BATCH_OPTIONS, options));
    const destination = pathOf(options.output, 'output');
    const job = { ...settled, paths, destination, recipe: await recipeIn(options) };

    signal?.throwIfAborted();
    const run = new BatchRun(job, new ProcessPool(settled.jobs), {
      onProgress,
      onResult: onResult && ((result) => onResult(publicResult(result))),
    });
    const cancel = (): void => run.cancel();
    signal?.addEventListener('abort', cancel);
    const report = await run.run().finally(() => signal?.removeEventListener('abort', cancel));
    // A signal is the ordinary way to end a watch.
    if (!job.watch) signal?.throwIfAborted();
    const { error, code = 'unexpected', nextStep } = report;
    if (error !== null) throw new UserError(code, error, { nextStep });
    return publicReport(report);
  });
}
