import type { BatchJob } from '@shared/files/batch/job';
import {
  formatReport,
  publicReport,
  summarise,
  type BatchReport,
  type FileResult,
} from '@shared/files/batch/report';
import { explain, UsageError } from '@shared/base/errors';
import type { ProcessPool } from '../../batch/process-pool';
import { BatchRun } from '../../batch/run';
import { makeFolderFor, writeTextAtomically } from '../../system/disk/atomic-write';
import { EXIT, onInterrupt } from '../exit';
import { jobFromFlags, type JobFlags } from '../job-from-flags';
import { keepAwake } from '../keep-awake';
import { ProgressBar } from '../progress-bar';
import { print, printJson } from '../terminal';

export interface BatchFlags extends JobFlags {
  readonly report?: string;
  readonly json?: boolean;
}

function listNames({ files }: BatchReport): void {
  for (const { input, outputs, status, message } of files) {
    const note = status === 'skipped' ? ` (skipped: ${message})` : message && ` (${message})`;
    for (const output of outputs) print(`${input} -> ${output}${note}`);
  }
}

function conclusion(job: BatchJob, report: BatchReport): string {
  const { files, done, skipped, nextStep } = report;
  const error = report.error && explain({ message: report.error, nextStep }, 'command');
  if (error) return done > 0 ? `${error}\n${summarise(report)}` : error;
  if (job.only?.length === 0) return 'Nothing was written: no file had failed.';
  if (job.shard && files.length === 0) return 'Nothing was written: this shard has no files.';
  if (skipped === 0 || done > 0 || job.dryRun) return summarise(report);
  const reason = files.find(({ status }) => status === 'skipped')?.message;
  const advice = job.ifExists === 'skip' ? ' See --if-exists.' : '';
  return `${summarise(report)} ${skipped > 1 ? 'For example, ' : ''}${reason}${advice}`;
}

export async function batch(
  paths: readonly string[],
  flags: BatchFlags,
  pool: ProcessPool,
): Promise<number> {
  const job = await jobFromFlags(paths, flags);
  if (flags.report !== undefined && !/\.(json|csv)$/i.test(flags.report)) {
    throw new UsageError(`--report must name a .json or .csv file, not "${flags.report}".`);
  }
  const bar = new ProgressBar();
  const onResult = ({ input, status, ...remark }: FileResult): void => {
    const message = explain(remark, 'command');
    if (status === 'failed') bar.interrupt(message);
    if (status === 'done' && message) bar.interrupt(`${input}: ${message}`);
  };
  const run = new BatchRun(job, pool, {
    onResult,
    onNotice: (notice) => bar.interrupt(explain(notice, 'command')),
    onProgress: (state) => bar.showBatch(state),
  });
  onInterrupt(() => run.cancel());
  if (!job.dryRun) keepAwake();
  const report = await run.run();
  // Ctrl+C is the ordinary way to end a watch.
  const interrupted = run.cancelled && !job.watch;

  bar.clear();
  if (flags.json) printJson(publicReport(report));
  else if (job.dryRun) listNames(report);
  bar.interrupt(`${interrupted ? 'Cancelled. ' : ''}${conclusion(job, report)}`);
  if (flags.report !== undefined) {
    await makeFolderFor(flags.report);
    await writeTextAtomically(flags.report, formatReport(report, flags.report));
  }
  if (interrupted) return EXIT.interrupted;
  return report.error || report.failed > 0 ? EXIT.failed : EXIT.done;
}
