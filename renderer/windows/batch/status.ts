import { wordedFor, type NextStep } from '@shared/base/error-codes';
import { explain } from '@shared/base/errors';
import { summarise } from '@shared/files/batch/report';
import type { BatchProgress, BatchReport, BatchTotals } from '@shared/files/batch/report';
import { counted, formatDuration } from '@shared/base/strings/quantities';
import type { Batch } from './batch.svelte';
import { needsLook } from './rows';

const SELECT_FAILED = 'Select a failed file to see what to do.';

function describeProgress({ phase, total, finished, failed, secondsLeft }: BatchProgress): string {
  if (phase === 'finding') return 'Finding pictures…';
  return [
    phase === 'paused' && 'Paused',
    phase === 'watching' && 'Watching for new files',
    `${finished} of ${counted(total, 'file')}`,
    failed > 0 && `${failed} failed`,
    phase === 'running' && secondsLeft !== null && `about ${formatDuration(secondsLeft)} left`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The files and rows that do not meet have lists of their own. */
function explainNotices({ notices }: BatchTotals): string[] {
  return notices
    .filter(({ code }) => code !== 'data-unmatched')
    .map((notice) => explain(notice, 'window'));
}

function describePlan(listing: BatchTotals): string {
  const { planned, skipped, failed, unmatched } = listing;
  const spare = unmatched?.rows.length ?? 0;
  return [
    `${counted(planned, 'file')} to process.`,
    skipped > 0 && `${skipped} will be skipped.`,
    failed > 0 && `${failed} cannot be made. ${SELECT_FAILED}`,
    spare > 0 && `The spreadsheet has ${counted(spare, 'row')} with no file.`,
    ...explainNotices(listing),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why a file or a whole run failed, and what to do. */
export function explainFailure(message: string, nextStep: NextStep | undefined): string {
  return `${message} ${wordedFor('window', nextStep) ?? 'Put that right, then start again.'}`;
}

function describeOutcome(report: BatchReport): string {
  const { error, failed, files } = report;
  const doubtful = files.filter(needsLook).length;
  return [
    error && explainFailure(error, report.nextStep),
    summarise(report),
    !error && failed > 0 && SELECT_FAILED,
    doubtful > 0 &&
      `${counted(doubtful, 'result')} may be wrong, and ${doubtful > 1 ? 'are' : 'is'} flagged for a look.`,
    ...explainNotices(report),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What is happening, what happened, or what is needed before anything can. */
export function statusOf({ progress, report, listing, sources, destination }: Batch): string {
  if (progress) return describeProgress(progress);
  if (report) return describeOutcome(report);
  if (sources.length === 0) return 'Add a folder or some pictures.';
  if (listing?.error) {
    const isUsage = listing.code === 'bad-usage';
    const usual = isUsage ? '' : 'Check the sources and the destination.';
    return `${listing.error} ${wordedFor('window', listing.nextStep) ?? usual}`.trim();
  }
  if (!destination) return 'Choose a destination.';
  return listing ? describePlan(listing) : '';
}
