export const DEFAULT_FPS = 25;

interface TimedFrame {
  /** Which frame of the picture. */
  readonly frame: number;
  /** Milliseconds. */
  readonly delay: number;
}

/** In milliseconds. Browsers show a frame with a delay below `shortest` for a tenth of a second. */
export interface FrameClock {
  readonly tick: number;
  readonly shortest: number;
}

/** How long a browser shows a frame that has this delay in its file. */
function playedDelay(stored: number): number {
  return stored <= 10 ? 100 : stored;
}

/** A source with fewer frames than the animation repeats, and so do its delays. */
export function frameDurations(
  frames: number,
  fps: number | undefined,
  sourceDelays: readonly number[] = [],
): number[] {
  return Array.from({ length: frames }, (_, frame) => {
    const stored = fps === undefined ? sourceDelays[frame % sourceDelays.length] : undefined;
    return stored === undefined ? 1000 / (fps ?? DEFAULT_FPS) : playedDelay(stored);
  });
}

/**
 * Rounds the moments at which frames end rather than their lengths, so that errors do not add up.
 * A frame that would be too short stays on in place of the next.
 */
export function fitToClock(
  durations: readonly number[],
  { tick, shortest }: FrameClock,
): TimedFrame[] {
  const timed: TimedFrame[] = [];
  let [first, start, exactEnd, end] = [0, 0, 0, 0];
  for (const [frame, duration] of durations.entries()) {
    exactEnd += duration;
    end = Math.round(exactEnd / tick) * tick;
    if (end - start < shortest) continue;
    timed.push({ frame: first, delay: end - start });
    [first, start] = [frame + 1, end];
  }
  const last = timed.pop();
  return [...timed, { frame: last?.frame ?? 0, delay: last ? last.delay + end - start : shortest }];
}
