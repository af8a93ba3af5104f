import type { Engine } from '@shared/engine/engine';
import { UserError } from '@shared/base/errors';
import { counted } from '@shared/base/strings/quantities';
import { unlessAborted } from '@shared/base/async/unless-aborted';

/** The engine submits work in slices, none of which should take a hundredth of this. */
const USUAL_SECONDS = 120;

const hang = new AbortController();

/** Aborted, with a `UserError`, once a GPU has hung. Only the end of the process frees that GPU. */
export const gpuHang: AbortSignal = hang.signal;

export function unlessHung<Result>(work: Promise<Result>): Promise<Result> {
  return unlessAborted(work, gpuHang);
}

/** Lasts as long as the engine. It counts ticks, so time spent suspended or asleep is left out. */
export function watchForHang(engine: Engine): void {
  const limit = Number(process.env.LOZENGE_GPU_SECONDS) || USUAL_SECONDS;
  let seenDispatches = 0;
  let secondsWaited: number | undefined;

  const timer = setInterval(() => {
    if (engine.failure || gpuHang.aborted) return clearInterval(timer);
    if (secondsWaited !== undefined) {
      if (++secondsWaited < limit) return;
      const cause = `The GPU gave no answer in ${counted(limit, 'second')}, so a loop may never end.`;
      hang.abort(new UserError('gpu-hung', cause));
    } else if (engine.counts.dispatches !== seenDispatches) {
      [seenDispatches, secondsWaited] = [engine.counts.dispatches, 0];
      const answered = (): void => (secondsWaited = undefined);
      engine.device.queue.onSubmittedWorkDone().then(answered, answered);
    }
  }, 1000).unref();
}
