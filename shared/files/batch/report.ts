import { DOUBTS, messagesOf, type Notice, type NoticeCode } from '../../base/notices';
import { wordedFor, type ErrorCode, type NextStep, type Place } from '../../base/error-codes';
import { explain, nextStepOf, type Problem } from '../../base/errors';
import { counted, formatBytes, formatDuration } from '../../base/strings/quantities';
import type { Unmatched } from './unmatched';

/** `planned` is a dry run's `done`. `cancelled` files had not been finished when the run stopped. */
export const FILE_STATUSES = ['done', 'skipped', 'failed', 'planned', 'cancelled'] as const;
export type FileStatus = (typeof FILE_STATUSES)[number];

/** Which files a run in the window takes. `refused` insists on replacing originals that have losses. */
export const RUN_SCOPES = ['all', 'failed', 'refused'] as const;
export type RunScope = (typeof RUN_SCOPES)[number];

export interface FileResult {
  readonly input: string;
  readonly outputs: readonly string[];
  readonly status: FileStatus;
  /** Why it failed or was skipped, or a warning. Otherwise empty. */
  readonly message: string;
  /** Of the error, or else of the first notice. */
  readonly code?: ErrorCode | NoticeCode | undefined;
  readonly nextStep?: NextStep | undefined;
  /** The message for a list that shows the file's name already. No saved report has it. */
  readonly brief?: string | undefined;
  readonly bytesBefore: number;
  /** Of the outputs written in this run. */
  readonly bytesAfter: number;
  /** What would have been lost, for an original that failed because of that. */
  readonly losses?: readonly string[] | undefined;
  /** Set by a dry run for a file that the real run would replace. */
  readonly replacesOriginal?: boolean | undefined;
}

type Remark = Pick<FileResult, 'message' | 'code' | 'nextStep' | 'brief'>;

export function remarkOnFailure(problem: Problem): Remark {
  const { code, message, brief } = problem;
  return { message, code, nextStep: nextStepOf(problem), brief };
}

export function remarkOnNotices(notices: readonly Notice[]): Remark {
  // A result that may be wrong matters more than whatever else was said of it.
  const first = notices.find(({ code }) => DOUBTS.includes(code)) ?? notices[0];
  if (!first) return { message: '' };
  const steps = (place: Place): string =>
    notices.flatMap(({ nextStep }) => wordedFor(place, nextStep) ?? []).join(' ');
  const nextStep = { window: steps('window'), command: steps('command') };
  return { message: messagesOf(notices).join(' '), code: first.code, nextStep };
}

export function inScope(scope: RunScope, { status, losses }: FileResult): boolean {
  return scope === 'all' || (scope === 'failed' ? status === 'failed' : losses !== undefined);
}

export interface BatchTotals extends Readonly<Record<FileStatus, number>> {
  /** Hidden files, non-images and earlier outputs, which are not inputs. */
  readonly passedOver: number;
  /** Of the files that are done. */
  readonly bytesBefore: number;
  readonly bytesAfter: number;
  readonly seconds: number;
  /** Why the whole run stopped early, unless it was cancelled. */
  readonly error: string | null;
  /** Of the `error`. */
  readonly code?: ErrorCode | undefined;
  readonly nextStep?: NextStep | undefined;
  /** What is said once for the whole run, however many files it is true of. */
  readonly notices: readonly Notice[];
  /** Present with a spreadsheet. It is of the whole job, whichever part this run does. */
  readonly unmatched?: Unmatched | undefined;
}

export interface BatchReport extends BatchTotals {
  readonly files: readonly FileResult[];
}

type Worded<Remarked> = Omit<Remarked, 'nextStep' | 'brief'> & {
  readonly nextStep?: string | undefined;
};

export interface PublicReport extends Worded<Omit<BatchTotals, 'notices'>> {
  readonly notices: readonly string[];
  readonly files: readonly Worded<FileResult>[];
}

export interface BatchProgress {
  readonly phase: 'finding' | 'running' | 'paused' | 'watching';
  readonly total: number;
  readonly finished: number;
  readonly failed: number;
  /** Null until there is something to estimate from. */
  readonly secondsLeft: number | null;
}

export function buildReport(
  files: readonly FileResult[],
  run: Pick<
    BatchTotals,
    'passedOver' | 'seconds' | 'error' | 'code' | 'nextStep' | 'notices' | 'unmatched'
  >,
): BatchReport {
  const counts = { done: 0, skipped: 0, failed: 0, planned: 0, cancelled: 0 };
  const bytes = { bytesBefore: 0, bytesAfter: 0 };
  for (const file of files) {
    counts[file.status]++;
    if (file.status !== 'done') continue;
    bytes.bytesBefore += file.bytesBefore;
    bytes.bytesAfter += file.bytesAfter;
  }
  return { ...counts, ...bytes, ...run, files };
}

/** The outcome in a sentence or two. A run that wrote nothing never reads as a success. */
export function summarise(totals: BatchTotals): string {
  const { done, skipped, failed, planned, cancelled, passedOver } = totals;
  const rest = [
    skipped > 0 && `${counted(skipped, 'file')} skipped`,
    failed > 0 && `${counted(failed, 'file')} failed`,
    cancelled > 0 && `${counted(cancelled, 'file')} not done`,
    passedOver > 0 && `${counted(passedOver, 'other file')} passed over`,
  ].filter(Boolean);
  const details = rest.length > 0 ? ` ${rest.join(', ')}.` : '';
  if (planned > 0) return `Dry run: ${counted(planned, 'file')} would be processed.${details}`;
  if (done === 0) return `Nothing was written.${details}`;
  const sizes = `${formatBytes(totals.bytesBefore)} became ${formatBytes(totals.bytesAfter)}`;
  return `${counted(done, 'file')} done in ${formatDuration(totals.seconds)}: ${sizes}.${details}`;
}

/** A spreadsheet runs a cell that starts with one of these, even in quotes. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

function textCell(text: string): string {
  return `"${FORMULA_START.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

function worded({ nextStep }: Pick<FileResult, 'nextStep'>): string | undefined {
  return wordedFor('command', nextStep) || undefined;
}

export function publicResult(file: FileResult): Worded<FileResult> {
  const { brief, ...shown } = file;
  return { ...shown, nextStep: worded(file) };
}

/** As scripts get it: with plain sentences, worded for the command line. */
export function publicReport(report: BatchReport): PublicReport {
  return {
    ...report,
    nextStep: worded(report),
    notices: report.notices.map((notice) => explain(notice, 'command')),
    files: report.files.map(publicResult),
  };
}

function reportAsCsv({ files }: PublicReport): string {
  const rows = files.map((file) => {
    const texts = [file.input, file.outputs.join(' | '), file.status, file.message];
    return [
      ...texts.map(textCell),
      file.bytesBefore,
      file.bytesAfter,
      ...[file.code ?? '', file.nextStep ?? ''].map(textCell),
    ].join(',');
  });
  // Without the mark, Excel does not read the names as UTF-8.
  return [
    '\ufeffinput,outputs,status,message,bytesBefore,bytesAfter,code,nextStep',
    ...rows,
    '',
  ].join('\r\n');
}

/** CSV for a name that ends in .csv, and JSON for any other. */
export function formatReport(report: BatchReport, fileName: string): string {
  const saved = publicReport(report);
  return /\.csv$/i.test(fileName) ? reportAsCsv(saved) : `${JSON.stringify(saved, null, 2)}\n`;
}
