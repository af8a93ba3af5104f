import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { IDENTITY } from '@shared/base/geometry/affine';
import { assetsOfMask } from '@shared/document/marks/assets';
import { maskOfShape, readsPicture } from '@shared/document/marks/mask';
import { maskSchema } from '@shared/document/marks/mask-schema';
import { correctObject, openObject, selectObject } from '@shared/editing/masks/select-object';
import { similarArea } from '@shared/editing/masks/similar-area';
import { maskOfWhere } from '@shared/planning/limiting';
import { planMask } from '@shared/planning/marks/plan-mask';
import { describe, expect, test } from 'vitest';
import { crampedEngine, engine, plannerFor, sourceOf } from '../support/gpu';
import { studioFor } from '../support/painting';
import { blobIn, overlapOf, pasted } from '../support/pasted-objects';
import { sharedImages } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const KODAK = join(sharedImages, 'kodak');

async function maskOn(pixels, mask, on = engine) {
  const planner = plannerFor(on);
  const guide = planner.source(sourceOf(pixels, { opaque: true }));
  return on.read(
    (await planMask(planner, mask, guide, guide.at(0), { guide, matrix: IDENTITY })).at(0),
  );
}

const grain = randomPixels(64, 64, 'u8', { opaque: true });
/** Blotches of greens and blues, or of reds and yellows. */
const blotches = (warm) => (x, y) => {
  const [a, b] = pixelAt(grain, x >> 2, y >> 2);
  const [fine] = pixelAt(grain, x % 64, y % 64).map((value) => value / 12);
  return warm
    ? [190 + fine, 30 + b / 2, 30 + a / 8, 255]
    : [20 + fine, 60 + a / 2, 40 + b / 2, 255];
};

describe('an object', () => {
  const box = { x: 10, y: 8, width: 44, height: 36 };
  const busy = drawPixels(64, 52, 'u8', blotches(false));
  const scene = pasted(busy, blotches(true), blobIn(box));

  test('is found in a box, the same at any tile size and every time', async () => {
    const mask = maskOfWhere('object(x=10,y=8,width=44,height=36)', scene);
    const found = await maskOn(scene, mask);
    expect(overlapOf(found, blobIn(box))).toBeGreaterThan(0.96);
    expectPixels(await maskOn(scene, mask, crampedEngine), found, { tolerance: 1 });
  });

  test('is kept as the editor found it, and corrected by a stroke', async () => {
    const twin = { x: 64, y: 12, width: 28, height: 28 };
    const both = (x, y) => Math.max(blobIn(box)(x, y), blobIn(twin)(x, y));
    const studio = studioFor(
      pasted(
        drawPixels(104, 52, 'u8', blotches(false)),
        (x, y) => (x < twin.x ? blotches(true)(x, y) : [200, 90 + y, 40, 255]),
        both,
      ),
    );
    const { planner, store, document: encoding } = studio;
    const [storing, plan] = [{ planner, store, encoding }, await studio.plan()];
    const selected = async () =>
      engine.read((await planMask(planner, studio.document.selection, plan, encoding)).at(0));

    const hints = { rect: { ...box, width: 84 }, strokes: [] };
    studio.document = (await selectObject(storing, plan, hints, 'replace'))(studio.document);
    const { selection } = studio.document;
    expect([readsPicture(selection), assetsOfMask(selection).length]).toEqual([false, 1]);
    expect(maskSchema.parse(selection)).toEqual(selection);
    expect(overlapOf(await selected(), both)).toBeGreaterThan(0.95);

    const points = [
      { x: 72, y: 20 },
      { x: 84, y: 26 },
      { x: 72, y: 32 },
    ];
    const stroke = { points, radius: 2, keeps: false };
    studio.document = (await correctObject(storing, plan, openObject(studio.document), stroke))(
      studio.document,
    );
    expect(overlapOf(await selected(), blobIn(box))).toBeGreaterThan(0.9);
  });

  test('is not made up where the picture is plain', async () => {
    const studio = studioFor(drawPixels(24, 24, 'u8', () => [90, 90, 90, 255]));
    const storing = { planner: studio.planner, store: studio.store, encoding: studio.document };
    const hints = { rect: { x: 4, y: 4, width: 16, height: 16 }, strokes: [] };
    await expect(selectObject(storing, await studio.plan(), hints, 'replace')).rejects.toThrow(
      /Nothing stands out/,
    );
  });

  test.skipIf(!existsSync(KODAK))(
    'is found on a busy photograph, by a box or by two strokes',
    async () => {
      const [houses, forest] = await Promise.all(
        ['08.png', '13.png'].map((name) => readPicture(join(KODAK, name))),
      );
      const rect = { x: 30, y: 25, width: 100, height: 80 };
      const back = drawPixels(160, 130, 'u8', (x, y) => pixelAt(houses, 300 + 2 * x, 150 + 2 * y));
      const photograph = pasted(
        back,
        (x, y) => pixelAt(forest, 200 + 2 * x, 50 + 2 * y),
        blobIn(rect),
      );
      const line = (x1, y1, x2, y2) => ({
        points: [
          { x: x1, y: y1 },
          { x: x2, y: y2 },
        ],
        radius: 2,
        keeps: true,
      });
      for (const hints of [
        { rect, strokes: [] },
        { strokes: [line(52, 58, 108, 70), line(80, 43, 78, 88)] },
      ]) {
        const found = await maskOn(photograph, maskOfShape({ kind: 'object', ...hints }));
        expect(overlapOf(found, blobIn(rect))).toBeGreaterThan(0.9);
      }
    },
  );
});

describe('Refine Edge', () => {
  /** A soft edge down the picture, with strands that reach out of it. */
  const hair = (x, y) => {
    const within = (length, fade) => Math.min(1, Math.max(0, (length - x) / fade));
    return Math.max(within(24, 5), y % 6 < 2 ? 0.7 * within(31, 3) : 0);
  };
  const red = (x, y) => [200 + pixelAt(grain, x, y)[0] / 16, 50, 40, 255];
  const scene = pasted(drawPixels(56, 24, 'u8', blotches(false)), red, hair);
  const ROUGH = 'rectangle(x=0,y=0,width=25,height=24)';
  const meanError = ({ data, width, height }) =>
    data.reduce(
      (sum, value, at) =>
        at % 4
          ? sum
          : sum + Math.abs(value / 255 - hair((at / 4) % width, Math.floor(at / 4 / width))),
      0,
    ) /
    (width * height);

  test('recovers a known matte from a rough outline, up to the picture’s edges', async () => {
    const mask = maskOfWhere(`${ROUGH} refine(radius=9)`, scene);
    const refined = await maskOn(scene, mask);
    expect(meanError(refined)).toBeLessThan(
      meanError(await maskOn(scene, maskOfWhere(ROUGH, scene))) / 4,
    );
    expect([pixelAt(refined, 0, 0)[0], pixelAt(refined, 8, 23)[0]]).toEqual([255, 255]);
    expectPixels(await maskOn(scene, mask, crampedEngine), refined, { tolerance: 1 });
  });

  test('leaves an edge where the picture has none', async () => {
    const plain = drawPixels(56, 24, 'u8', () => [90, 120, 90, 255]);
    expectPixels(
      await maskOn(plain, maskOfWhere(`${ROUGH} refine`, plain)),
      await maskOn(plain, maskOfWhere(ROUGH, plain)),
    );
  });
});

test('a wand that need not be contiguous takes the colour everywhere', async () => {
  const isDark = (x) => x % 10 < 4;
  const studio = studioFor(
    drawPixels(45, 3, 'u8', (x) =>
      isDark(x) ? [20 + (x % 3), 20, 20, 255] : [200, 200, 200, 255],
    ),
  );
  const { planner, store, document } = studio;
  const plan = await studio.plan();
  const request = { seed: { x: 1, y: 1 }, tolerance: 0.05, smooth: false, contiguous: false };
  const mask = maskOfShape(await similarArea(planner, store, plan, request));
  const selected = await engine.read((await planMask(planner, mask, plan, document)).at(0));
  expectPixels(
    selected,
    drawPixels(45, 3, 'u8', (x) => [...Array(3).fill(isDark(x) ? 255 : 0), 255]),
  );
});
