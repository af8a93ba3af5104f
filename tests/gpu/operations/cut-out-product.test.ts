import { join } from 'node:path';
import { Converter } from '@main/jobs/converter';
import { recipeNamed } from '@main/jobs/given-recipe';
import { openInput } from '@main/jobs/open/input';
import { GpuEngine } from '@main/system/gpu/gpu-engine';
import { remarkOnNotices } from '@shared/files/batch/report';
import { cheapestCut } from '@shared/imaging/products/min-cut';
import { describe, expect, test } from 'vitest';
import { fileOf, shared } from '../../support/codecs';
import { crampedEngine, engine, plannerFor, render, sourceOf } from '../../support/gpu';
import { hasSharedImages, temporaryFolder } from '../../support/paths';
import { expectPixels, pixelAt, randomPixels, seededRandom } from '../../support/pictures';
import { box, cutOutErrors, disc, mug, photograph, SHADOW, wall } from '../../support/products';

const EDITS = [{ op: 'cut-out-product' }];
const SPECKS = disc('#333', 20, 20, 3) + disc('#888', 370, 250, 2);

async function cutOut(scene, values = {}) {
  const { pixels, alone } = await photograph({ scale: 0.6, ...scene });
  const planner = plannerFor(engine);
  const step = await planner.step(planner.source(sourceOf(pixels)), { ...EDITS[0], values });
  return { pixels, alone, notice: step.notice, result: await engine.read(step.output.at(0)) };
}

// prettier-ignore
test.each([
  ['a pale box on white', { behind: wall('#fff'), product: box('#f5f5f5') + disc('#c00', 200, 150, 15) }],
  ['a pale box in noise', { behind: wall('#f4f4f4'), product: box('#e6e6e6'), noise: 4 }],
  ['white china with a shadow', { behind: wall('#fafafa') + SHADOW, product: mug('url(#china)', '#dedee0') }],
  ['a box as grey as the middle of its backdrop', { behind: wall('url(#graded)'), product: box('#dcdee2') }],
  ['a mug with a handle, in a vignette', { behind: wall('url(#vignette)') + SHADOW, product: mug('#235a9c'), noise: 3 }],
  ['a ball with a tight shadow', { behind: wall('#e8e8e8') + SHADOW.replace('soft', 'tight'), product: disc('#803') }],
  ['a ball among specks', { behind: wall('#f8f8f8') + SPECKS, product: disc('#284') }],
  ['several parts', { behind: wall('#ddd'), product: disc('#a70', 120, 150, 50) + disc('#a70', 270, 150, 50) + box('#444', 190, 205, 12, 16) }],
  ['a label of the backdrop’s colour', { behind: wall('#fff'), product: box('#174') + box('#fff', 150, 110, 100, 80) + box('#000', 165, 140, 70, 6) }],
  ['gold on black', { behind: wall('#151515'), product: mug('#c8a040'), noise: 3 }],
  ['a thumbnail', { behind: wall('url(#graded)'), product: disc('#a33'), scale: 0.25 }],
  ['a picture that is searched at half its size', { behind: wall('url(#graded)') + SHADOW, product: mug('#a33'), scale: 1.5 }],
])('cuts out %s', async (_name, scene) => {
  const { result, alone, notice } = await cutOut(scene);
  const { missing, extra } = cutOutErrors(result, alone);
  expect(missing).toBeLessThan(0.01);
  expect(extra).toBeLessThan(0.02);
  expect(notice).toBeUndefined();
});

test.each([
  ['reaches the edge', { behind: wall('#eee'), product: box('#963', 110, 0, 190, 300) }],
  [
    'apart from the product',
    { behind: wall('#eee') + box('#555', 0, 0, 50, 40), product: disc('#284') },
  ],
])('cuts out rightly, and says "%s"', async (words, scene) => {
  const { result, alone, notice } = await cutOut(scene);
  expect(Math.max(...Object.values(cutOutErrors(result, alone)))).toBeLessThan(0.02);
  expect(notice).toEqual({ code: 'doubtful-cut-out', message: expect.stringContaining(words) });
});

test('leaves an empty backdrop whole, and says so', async () => {
  const { result, pixels, notice } = await cutOut({ behind: wall('url(#graded)'), product: '' });
  expectPixels(result, pixels);
  expect(notice.message).toContain('nothing was removed');
});

test('can leave holes closed', async () => {
  const { result } = await cutOut({ behind: wall('#ddd'), product: mug('#a33') }, { holes: false });
  expect(pixelAt(result, 162, 90)[3]).toBe(255);
});

test('takes only the specks from a picture that is cut out already', async () => {
  const scene = { behind: '', scale: 0.3 };
  const { alone: dusty } = await photograph({ ...scene, product: mug('#fff') + SPECKS });
  const { alone: clean } = await photograph({ ...scene, product: mug('#fff') });
  expectPixels(await render(dusty, EDITS), clean, { visibleFrom: 0.001 });
});

test('is the same with tiny tiles, and takes a picture of any size', async () => {
  const { pixels } = await photograph({ behind: wall('#ddd'), product: disc('#a33'), scale: 0.1 });
  expectPixels(await render(pixels, EDITS, { on: crampedEngine }), await render(pixels, EDITS));
  for (const [width, height] of [
    [1, 1],
    [1, 40],
    [3, 2],
  ]) {
    const noise = randomPixels(width, height, 'u8', { opaque: true });
    expect(await render(noise, EDITS)).toMatchObject({ width, height });
  }
});

test.each([1, 2, 3, 4])('the cut is the best of all there are (seed %d)', (seed) => {
  const random = seededRandom(seed);
  const values = (low) => Float32Array.from({ length: 12 }, () => low + (1 - low) * random());
  const [gains, right, down] = [
    values(-1),
    values(0).map((v) => v / 2),
    values(0).map((v) => v / 2),
  ];
  const worth = (cells) =>
    cells.reduce((sum, cell, at) => {
      const across = at % 4 < 3 && cells[at + 1] !== cell ? right[at] : 0;
      return sum + cell * gains[at] - across - (at < 8 && cells[at + 4] !== cell ? down[at] : 0);
    }, 0);
  const all = Array.from({ length: 2 ** 12 }, (_, bits) =>
    worth([...gains].map((_, at) => (bits >> at) & 1)),
  );
  const cut = cheapestCut({ width: 4, height: 3 }, gains, { right, down });
  expect(worth([...cut])).toBeGreaterThan(Math.max(...all) - 0.03);
});

describe('the shop listing', async () => {
  const { operations } = await recipeNamed('shop-listing');

  test.skipIf(!hasSharedImages).each([
    [1, 0.455],
    [2, 1],
    [3, 1.333],
    [4, 0.889],
  ])('has all of everyday product %d, and nothing else', async (number, aspect) => {
    const input = await openInput(shared(`everyday/product-${number}.jpg`));
    const planner = plannerFor(engine);
    const notices = [];
    const options = { notices: { include: (notice) => notices.push(notice) } };
    const source = await input.plan(planner, {});
    const trimmed = await planner.stack(source, operations.slice(0, 2), options);
    const listing = await planner.stack(source, operations, options);
    await input.close();
    expect(Math.abs(trimmed.width / trimmed.height - aspect)).toBeLessThan(0.02);
    expect(Math.max(trimmed.width, trimmed.height)).toBeGreaterThan(158);
    expect([listing.width, listing.height, notices]).toEqual([1800, 1800, []]);
  });

  test.each(['png', 'psd', 'lozenge'])(
    'has its doubt in the report of a .%s',
    async (extension) => {
      const scene = { behind: wall('#eee'), product: box('#333', 150, 100, 110, 200), scale: 0.2 };
      const input = await openInput(fileOf((await photograph(scene)).jpeg, 'jpg'));
      const path = join(temporaryFolder(), `listing.${extension}`);
      const output = { path, overwrite: true, operations: operations.slice(0, 2), options: {} };
      const { notices } = await new Converter(new GpuEngine(engine, () => undefined)).write(
        input,
        output,
      );
      await input.close();
      const earlier = { code: 'format-changed', message: 'It is another format.' };
      expect(remarkOnNotices([earlier, ...notices]).code).toBe('doubtful-cut-out');
    },
  );
});
