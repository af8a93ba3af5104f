import { openImage } from '@main/formats';
import { project } from '@shared/base/geometry/projection';
import { describe, expect, test } from 'vitest';
import { shared } from '../../support/codecs';
import { crampedEngine, engine, plannerFor, render, sourceOf } from '../../support/gpu';
import { page } from '../../support/pages';
import { hasSharedImages } from '../../support/paths';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

function deskewed(pixels, values = {}) {
  const planner = plannerFor(engine);
  return planner.step(planner.source(sourceOf(pixels)), { op: 'deskew', values });
}

const shaded = (x) => 1 - 0.65 * x;

describe('deskew', () => {
  test.each([
    [0.7, {}],
    [-3.3, { light: shaded, noise: 12 }],
    [14, { darkness: 0.35 }],
    [-2, { light: (x, y) => (y < 0.06 || x < 0.05 ? 0.05 : 0.9) }],
  ])('finds a slant of %d°', async (angle, look) => {
    const { analysis } = await deskewed(page({ angle, ...look }));
    expect(Math.abs(analysis + angle)).toBeLessThan(0.12);
  });

  test('straightens a page that lies on its side', async () => {
    const { analysis } = await deskewed(await render(page({ angle: 4 }), [{ op: 'rotate' }]));
    expect(Math.abs(analysis + 4)).toBeLessThan(0.12);
  });

  test.each([
    ['a straight page', page({ light: shaded, noise: 8 }), {}],
    ['a blank page', page({ darkness: 0, noise: 8 }), {}],
    ['noise', randomPixels(90, 70), {}],
    ['one pixel', randomPixels(1, 1), {}],
    ['a page beyond the limit', page({ angle: 8 }), { limit: 5 }],
  ])('leaves %s as it is', async (_name, pixels, values) => {
    expectPixels(await render(pixels, [{ op: 'deskew', ...values }]), pixels);
  });

  test.each(['keep', 'expand'])(
    'takes marks along with the ink, on a canvas to %s',
    async (canvas) => {
      const plain = page({ angle: 6 });
      const dotted = drawPixels(240, 200, 'u8', (x, y) =>
        Math.hypot(x - 200, y - 20) < 2 ? [255, 0, 0, 255] : pixelAt(plain, x, y),
      );
      const { output, mapping } = await deskewed(dotted, { canvas });
      const { x, y } = project(mapping, { x: 200.5, y: 20.5 });
      expect(y).toBeLessThan(14);
      const at = [Math.floor(x - output.x), Math.floor(y - output.y)];
      expect(pixelAt(await engine.read(output.at(0)), ...at)[1]).toBeLessThan(60);
    },
  );

  test.skipIf(!hasSharedImages).each(['13', '23'])(
    'leaves Kodak picture %s alone',
    async (number) => {
      const image = await openImage(shared(`kodak/${number}.png`));
      expect((await deskewed(image).finally(() => image.close())).analysis).toBe(0);
    },
  );
});

describe('an adaptive threshold', () => {
  const edits = [{ op: 'threshold', method: 'adaptive' }];

  test.each([
    ['shading', { light: shaded }],
    ['a hard shadow', { light: (x, y) => (x + y > 1.1 ? 0.5 : 0.95) }],
    [
      'dark corners and noise',
      { light: (x, y) => 0.9 - (x - 0.5) ** 2 - (y - 0.5) ** 2, noise: 10 },
    ],
    ['a pointed shadow', { light: (x, y) => (Math.abs(x - 0.5) < y - 0.1 ? 0.55 : 0.95) }],
    ['faded ink', { darkness: 0.25 }],
  ])('parts ink from paper despite %s', async (_name, look) => {
    const scan = page({ angle: 2, ...look });
    const result = await render(scan, edits);
    const wrong = { ink: 0, paper: 0 };
    for (let y = 0; y < scan.height; y++) {
      for (let x = 0; x < scan.width; x++) {
        const [level] = pixelAt(result, x, y);
        if (scan.ink(x, y) === 1 && level !== 0) wrong.ink++;
        if (scan.ink(x, y) === 0 && level !== 255) wrong.paper++;
      }
    }
    expect(wrong).toEqual({ ink: 0, paper: 0 });
  });

  test('keeps a filled shape solid', async () => {
    const drawn = (ink, paper) =>
      drawPixels(200, 160, 'u8', (x, y) => {
        const level = Math.abs(x - 90) < 30 && Math.abs(y - 70) < 25 ? ink : paper;
        return [level, level, level, 255];
      });
    expectPixels(await render(drawn(50, 220), edits), drawn(0, 255));
  });

  test('is the same with tiny tiles', async () => {
    const scan = page({ width: 45, height: 37, light: shaded });
    expectPixels(await render(scan, edits, { on: crampedEngine }), await render(scan, edits));
  });
});
