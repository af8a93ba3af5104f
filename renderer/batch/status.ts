import { summarise, type BatchProgress, type BatchTotals } from '@shared/batch/report';
import { counted, formatDuration } from '@shared/strings/quantities';
import type { Batch } from './batch.svelte';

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

function describePlan({ planned, skipped, failed }: BatchTotals): string {
  return [
    `${counted(planned, 'file')} to process.`,
    skipped > 0 && `${skipped} will be skipped.`,
    failed > 0 && `${failed} cannot be read.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** What is happening, what happened, or what is needed before anything can. */
export function statusOf({ progress, report, listing, sources, destination }: Batch): string {
  if (progress) return describeProgress(progress);
  if (report) return [report.error, summarise(report)].filter(Boolean).join(' ');
  if (sources.length === 0) return 'Add a folder or some pictures.';
  if (!destination) return 'Choose a destination.';
  return listing ? (listing.error ?? describePlan(listing)) : '';
}
