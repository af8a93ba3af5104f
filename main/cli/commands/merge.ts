import { explain } from '@shared/base/errors';
import { flagOf } from '@shared/files/options/wording';
import { mergeJob } from '../../batch/merge-job';
import { Converter } from '../../jobs/converter';
import { mergeJobOf } from '../../jobs/merge-job-of';
import { EXIT, onInterrupt } from '../exit';
import { keepAwake } from '../keep-awake';
import { ProgressBar } from '../progress-bar';
import { recipeFromFlags } from '../recipe-from-flags';
import { expandWildcards } from '../wildcards';
import type { ApplyFlags } from './apply';

export async function merge(given: readonly string[], flags: ApplyFlags): Promise<number> {
  const job = mergeJobOf(await expandWildcards(given), await recipeFromFlags(flags), flags, flagOf);
  const opening = Converter.open();
  // A job that fails before it needs the GPU never waits for this.
  opening.catch(() => undefined);
  const interruption = new AbortController();
  onInterrupt(() => interruption.abort());
  keepAwake();
  const bar = new ProgressBar();
  try {
    const { paths, notices } = await mergeJob(job, opening, {
      signal: interruption.signal,
      onProgress: (fraction) => bar.showFraction(fraction),
    });
    for (const notice of notices) bar.interrupt(explain(notice, 'command'));
    if (paths.length === 0) bar.interrupt(`${job.output} already exists, so nothing was written.`);
    if (paths.length > 1)
      bar.interrupt(`Each sheet has a file, from ${paths[0]} to ${paths.at(-1)}.`);
    return EXIT.done;
  } finally {
    bar.clear();
  }
}
