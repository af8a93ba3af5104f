import type { BatchJob, BatchSources } from '@shared/files/batch/job';
import type { PlannedFile } from './naming';
import { RunError } from './run-error';

function nothingFound(sources: BatchSources): string {
  if (sources.listed) return 'No pictures were found in the list of files.';
  const [first] = sources.paths;
  const place = sources.paths.length === 1 ? first : 'the sources';
  const filtered = sources.include.length + sources.exclude.length > 0;
  const subfolders = sources.recursive ? '' : ' Subfolders were not searched.';
  return `No pictures ${filtered ? 'that fit the patterns ' : ''}were found in ${place}.${subfolders}`;
}

/** A run that may be one part of a job cannot know whether the others have finished. */
export function isWhole({ shard, listed, only }: BatchJob): boolean {
  return (shard?.count ?? 1) === 1 && !listed && !only;
}

/** The files of the whole job that a list, a shard and a retry leave to this run. */
export function shareOf(
  job: BatchJob,
  files: readonly PlannedFile[],
  selection: ReadonlySet<string> | undefined,
): PlannedFile[] {
  const { shard: { index, count } = { index: 1, count: 1 }, only } = job;
  const listed = files.filter(({ input }) => selection?.has(input.identity) ?? true);
  if (listed.length === 0) throw new RunError('no-input', nothingFound(job));
  const share = listed.filter((_, position) => position % count === index - 1);
  if (!only) return share;
  const failed = new Set(only);
  const retried = share.filter(({ input }) => failed.has(input.path));
  if (retried.length === 0 && failed.size > 0) {
    throw new RunError('no-input', 'None of the files that failed is among the sources now.');
  }
  return retried;
}
