import { wordedFor, type NextStep } from '@shared/base/error-codes';
import { explain } from '@shared/base/errors';
import { summarise, type BatchProgress, type BatchTotals } from '@shared/files/batch/report';
import { counted, formatDuration } from '@shared/base/strings/quantities';
import type { Batch } from './batch.svelte';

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

function describePlan({ planned, skipped, failed, notices }: BatchTotals): string {
  return [
    `${counted(planned, 'file')} to process.`,
    skipped > 0 && `${skipped} will be skipped.`,
    failed > 0 && `${failed} cannot be read. ${SELECT_FAILED}`,
    ...notices.map((notice) => explain(notice, 'window')),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Why a file or a whole run failed, and what to do. */
export function explainFailure(message: string, nextStep: NextStep | undefined): string {
  return `${message} ${wordedFor('window', nextStep) ?? 'Put that right, then start again.'}`;
}

function describeOutcome(report: BatchTotals): string {
  const { error, failed, notices } = report;
  return [
    error && explainFailure(error, report.nextStep),
    summarise(report),
    !error && failed > 0 && SELECT_FAILED,
    ...notices.map((notice) => explain(notice, 'window')),
  ]
    .filter(Boolean)
    .join(' ');
}

/** What is happening, what happened, or what is needed before anything can. */
export function statusOf({ progress, report, listing, sources, destination }: Batch): string {
  if (progress) return describeProgress(progress);
  if (report) return describeOutcome(report);
  if (sources.length === 0) return 'Add a folder or some pictures.';
  if (!destination) return 'Choose a destination.';
  if (!listing) return '';
  return listing.error
    ? `${listing.error} Check the sources and the destination.`
    : describePlan(listing);
}
