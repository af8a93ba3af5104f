import { buffer } from 'node:stream/consumers';
import { explain, UsageError } from '@shared/base/errors';
import { flagOf } from '@shared/files/options/wording';
import { applyJobOf } from '../../jobs/apply-job';
import { applyJob } from '../../jobs/apply';
import { Converter } from '../../jobs/converter';
import type { EditFlags } from '../edit-flags';
import { EXIT, onInterrupt } from '../exit';
import { ProgressBar } from '../progress-bar';
import { recipeFromFlags } from '../recipe-from-flags';
import { printBytes, printError } from '../terminal';

export interface ApplyFlags extends EditFlags {
  readonly output: string;
}

const STANDARD_STREAM = '-';

export async function apply(path: string, flags: ApplyFlags): Promise<number> {
  const [piped, pipes] = [path === STANDARD_STREAM, flags.output === STANDARD_STREAM];
  if (piped && process.stdin.isTTY) throw new UsageError('Nothing is piped to standard input.');
  if (pipes && process.stdout.isTTY)
    throw new UsageError('A picture cannot be written to a terminal. Pipe it, or name a file.');
  const input = piped ? 'standard input' : path;
  const given = { ...flags, output: pipes ? undefined : flags.output };
  const job = applyJobOf(input, await recipeFromFlags(flags), given, flagOf);

  const opening = Converter.open();
  // A job that needs no GPU, or fails before it does, never waits for this.
  opening.catch(() => undefined);
  const bytes = piped ? await buffer(process.stdin) : undefined;
  const interruption = new AbortController();
  onInterrupt(() => interruption.abort());
  const bar = new ProgressBar();
  try {
    const { paths, data, notices } = await applyJob({ ...job, bytes }, opening, {
      signal: interruption.signal,
      onProgress: (fraction) => bar.showFraction(fraction),
    });
    for (const notice of notices) bar.interrupt(`${input}: ${explain(notice, 'command')}`);
    if (data) await printBytes(data);
    else if (paths.length === 0)
      printError(`${flags.output} already exists, so nothing was written.`);
    else if (paths.length > 1 && !job.options.numbered && job.options.frames === undefined)
      bar.interrupt(`${input}: Each page has a file, from ${paths[0]} to ${paths.at(-1)}.`);
    return EXIT.done;
  } finally {
    bar.clear();
  }
}
