import { reduce, sizeAtLevel } from '@shared/imaging/passes/reduce';
import { expect, test } from 'vitest';
import { drawColors } from '../../reference/light';
import { engine, planEdits } from '../../support/gpu';
import { randomPixels } from '../../support/pictures';

const LEVEL = 2;

/** Waves in each channel, within a transparent border. */
const input = drawColors(160, 120, 'u8', (x, y) => [
  0.5 + 0.4 * Math.sin(x / 11),
  0.5 + 0.4 * Math.sin(y / 9),
  0.5 + 0.4 * Math.sin((x + y) / 17),
  x < 16 || y < 8 || x >= 148 || y >= 104 ? 0 : 1,
]);

/** In 8-bit levels, of colour weighted by alpha. */
function meanDifference(a, b) {
  const visible = ({ data }, index) =>
    index % 4 === 3 ? data[index] : (data[index] * data[index | 3]) / 255;
  return (
    a.data.reduce((sum, _, index) => sum + Math.abs(visible(a, index) - visible(b, index)), 0) /
    a.data.length
  );
}

const EDITS = [
  { op: 'resize', width: 80 },
  { op: 'resize', width: 320, height: 320, fit: 'cover', enlarge: true },
  { op: 'resize', width: 80, height: 100, fit: 'pad', color: 'red' },
  { op: 'crop', x: 40, y: 20, width: 84, height: 60 },
  { op: 'pad', margin: 12, aspect: '1:1', color: 'white' },
  { op: 'trim' },
  { op: 'rotate' },
  { op: 'rotate', angle: 25 },
  { op: 'rotate', angle: 40, edge: 'wrap', canvas: 'keep' },
  { op: 'perspective', 'top-left-x': 50, 'top-right-y': 30 },
  { op: 'perspective', 'top-left-x': 50, 'top-right-y': 30, mode: 'straighten' },
  { op: 'blur', sigma: 12 },
  { op: 'unsharp-mask', sigma: 8 },
  { op: 'median', radius: 4 },
  { op: 'pixelate', size: 24 },
  // Cells that are not whole in the preview have their edges up to half a pixel off.
  { op: 'pixelate', size: 10, limit: 15 },
  { op: 'vignette', amount: 1 },
  { op: 'drop-shadow', x: 32, y: -20, sigma: 4, opacity: 1 },
  { op: 'shadows-highlights', shadows: 1, sigma: 12 },
  { op: 'develop', highlights: -1, shadows: 1, clarity: 1, dehaze: 0.5 },
  { op: 'denoise' },
  { op: 'grain' },
  { op: 'combine', source: 'input', mode: 'multiply' },
];

test.each(EDITS)(
  'the preview of %j resembles the reduced result',
  async ({ limit = 3.5, ...edit }) => {
    const plan = await planEdits(input, [edit], { images: { input } });
    const [preview, reduced] = await Promise.all(
      [plan.at(LEVEL), reduce(plan.at(0), LEVEL)].map((picture) => engine.read(picture)),
    );
    expect([preview.width, preview.height]).toEqual([reduced.width, reduced.height]);
    expect(meanDifference(preview, reduced)).toBeLessThan(limit);
  },
);

test('every level of a tiny or odd picture has the size that it should', async () => {
  const edits = EDITS.filter(({ op }) => !['crop', 'perspective'].includes(op));
  for (const size of [
    [1, 1],
    [7, 1],
    [3, 101],
  ]) {
    const tiny = randomPixels(...size);
    for (const { limit, ...edit } of [...edits, { op: 'perspective' }, { op: 'crop', aspect: 2 }]) {
      const plan = await planEdits(tiny, [edit], { images: { input: tiny } });
      for (const level of [0, 1, 5]) expect(plan.at(level)).toMatchObject(sizeAtLevel(plan, level));
    }
  }
});
