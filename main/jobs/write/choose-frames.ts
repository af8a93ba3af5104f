import type { Notices } from '@shared/base/notices';
import type { OutputFormat } from '@shared/files/formats/formats';
import { fitToClock, frameDurations } from '@shared/files/formats/frame-timing';
import type { Timing } from '../../formats/common/codec/header';
import type { EncodeRequest } from './request';

interface ChosenFrames {
  readonly indices: readonly number[];
  readonly timing?: Timing;
}

/** The frames that go into one file, and for how long each is shown. */
export function chooseFrames(
  { frames, original, options, timing }: EncodeRequest,
  format: OutputFormat,
  notices: Notices,
): ChosenFrames {
  if (frames === 1) return { indices: [0] };
  if (format.frames === 'one') {
    notices.add(
      'frames-dropped',
      `${format.title} holds one frame, so all but the first of ${frames} frames were dropped.`,
    );
    return { indices: [0] };
  }
  const all = Array.from({ length: frames }, (_, frame) => frame);
  const source = timing ?? original?.timing;
  if (format.frames === 'pages') {
    if (source)
      notices.add(
        'timing-changed',
        `${format.title} keeps the frames as pages, but not their timing.`,
      );
    return { indices: all };
  }

  const loop = options.loop ?? source?.loop ?? 0;
  const asBefore = original?.info.format === format.name && options.fps === undefined;
  if (asBefore && source?.delays.length === frames)
    return { indices: all, timing: { ...source, loop } };
  const clock = format.frames;
  const timed = fitToClock(frameDurations(frames, options.fps, source?.delays), clock);
  if (timed.length < frames) {
    notices.add(
      'frames-dropped',
      `${format.title} cannot show a frame for less than ${clock.shortest} ms, so ` +
        `${frames - timed.length} of ${frames} frames were dropped to keep the duration.`,
    );
  }
  return {
    indices: timed.map(({ frame }) => frame),
    timing: { delays: timed.map(({ delay }) => delay), loop },
  };
}
