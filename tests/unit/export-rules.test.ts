import { FORMATS } from '@shared/files/formats/table';
import { formatForSource } from '@shared/files/formats/fallback-format';
import { fitToClock, frameDurations } from '@shared/files/formats/frame-timing';
import { numberedPaths } from '@shared/files/output/numbered-frames';
import fc from 'fast-check';
import { expect, test } from 'vitest';

test('a GIF lasts as long as asked, with no delay that browsers would stretch', () => {
  const property = fc.property(
    fc.integer({ min: 4, max: 300 }),
    fc.integer({ min: 1, max: 144 }),
    (frames, fps) => {
      const delays = fitToClock(frameDurations(frames, fps), FORMATS.gif.frames).map(
        ({ delay }) => delay,
      );
      const total = delays.reduce((sum, delay) => sum + delay);
      expect(Math.abs(total - (frames * 1000) / fps)).toBeLessThan(5.001);
      expect(delays.every((delay) => delay >= 20 && delay % 10 === 0)).toBe(true);
      if (fps <= 50) expect(delays).toHaveLength(frames);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('frame numbers sort in order', () => {
  expect(numberedPaths('a.b/walk.png', 2)).toEqual(['a.b/walk-0001.png', 'a.b/walk-0002.png']);
  expect(numberedPaths('walk.png', 10_000)[0]).toBe('walk-00001.png');
});

test.each([
  ['heic', false, 8, 'jpeg', 'HEIC cannot be written, so the output is JPEG.'],
  ['heic', false, 16, 'png', 'HEIC cannot be written, so the output is PNG.'],
  ['svg', true, 8, 'png', 'SVG cannot be written, so the output is PNG.'],
  ['tiff', true, 16, 'tiff', undefined],
])('%s with alpha %s and %i bits goes to %s', (format, hasAlpha, depth, name, notice) => {
  const chosen = formatForSource({ format, hasAlpha, depth });
  expect([chosen.format.name, chosen.notice?.message]).toEqual([name, notice]);
});
