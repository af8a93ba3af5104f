import { DISPLAY_P3, LINEAR_SRGB } from '@shared/pixels/color/color-space';
import { sourcePicture } from '@shared/engine/picture';
import { sampleColor } from '@shared/imaging/statistics/sample-color';
import { expect, test } from 'vitest';
import { engine, render, sourceOf } from '../../support/gpu';
import { drawPixels, pixelAt } from '../../support/pictures';

const flat = (format, color, space) =>
  sourceOf(
    drawPixels(4, 4, format, () => color),
    { space },
  );

test.each([
  ['beyond sRGB', flat('u16', [60_000, 30_000, 8000, 65_535], DISPLAY_P3)],
  ['brighter than white', flat('f32', [6, 4, 2, 1], LINEAR_SRGB)],
])('white balance makes a picked colour %s neutral', async (_, source) => {
  const neutral = await sampleColor(engine, sourcePicture(source), { x: 0.2, y: 3.9 });
  const [red, green, blue] = pixelAt(
    await render(source, [{ op: 'white-balance', neutral }]),
    0,
    0,
  );
  expect(red / green).toBeCloseTo(1, 2);
  expect(blue / green).toBeCloseTo(1, 2);
});

test.each([
  [{ x: -0.5, y: 0 }, 'outside the picture'],
  [{ x: 1, y: 1 }, 'transparent'],
])('there is no colour at %j', (position, message) =>
  expect(sampleColor(engine, sourcePicture(flat('u8', [9, 9, 9, 0])), position)).rejects.toThrow(
    message,
  ),
);
