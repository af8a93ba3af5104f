import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Sharp, SharpOptions } from 'sharp';

type SharpFunction = (typeof import('sharp'))['default'];
export type VipsInput = Uint8Array | Uint16Array | string;

/** Values come through untouched. Sizes are checked by `checkClaimedSize`, not by sharp. */
const UNTOUCHED: SharpOptions = { limitInputPixels: false, ignoreIcc: true };
const IDLE_POLL_MS = 5;

let library: Promise<SharpFunction> | undefined;
/** Jobs wait here for those that must run alone. */
const turns = pLimit(1);
/** sharp's own counters leave out the reading of headers. */
let sharedJobs = 0;

/** Loaded on first use, so that commands which touch no picture start quickly. */
function importSharp(): Promise<SharpFunction> {
  return (library ??= import('sharp').then(({ default: sharp }) => {
    // Its cache would hold files open and answer for ones that have since changed.
    sharp.cache(false);
    return sharp;
  }));
}

export function loadSharp(): Promise<SharpFunction> {
  return turns(importSharp);
}

export async function vipsImage(input: VipsInput, options: SharpOptions = {}): Promise<Sharp> {
  const sharp = await loadSharp();
  return sharp(input, { ...UNTOUCHED, ...options });
}

export interface VipsJob<Result> {
  readonly input: VipsInput;
  readonly options: SharpOptions;
  /** It must start no other job. */
  run(image: Sharp): Promise<Result>;
}

/** If it fails, the message may be that of any job that ran at the same time. */
export async function runAmongOthers<Result>(job: VipsJob<Result>): Promise<Result> {
  const image = await vipsImage(job.input, job.options);
  sharedJobs++;
  try {
    return await job.run(image);
  } finally {
    sharedJobs--;
  }
}

/** libvips keeps one error message for all its threads, so only a job that runs alone gets its own. */
export function runAlone<Result>(job: VipsJob<Result>, signal?: AbortSignal): Promise<Result> {
  return turns(async () => {
    const sharp = await importSharp();
    const busy = (): boolean => {
      const { queue, process } = sharp.counters();
      return sharedJobs + queue + process > 0;
    };
    do await setTimeout(IDLE_POLL_MS, undefined, { signal });
    while (busy());
    return job.run(sharp(job.input, { ...UNTOUCHED, ...job.options }));
  });
}
