import { SRGB } from '@shared/pixels/color/color-space';
import { planShape } from '@shared/imaging/shapes/plan-shape';
import { touchesShape } from '@shared/imaging/shapes/shape';
import { expect, test } from 'vitest';
import { coverageOf, insideTriangle, nearCurve } from '../reference/drawing';
import { crampedEngine, engine } from '../support/gpu';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const STYLE = { fill: 'blue', stroke: 'red', strokeWidth: 3, radius: 0 };
const plan = (shape) => planShape({ ...STYLE, ...shape }, { depth: 'u8', space: SRGB });
const draw = (shape, on = engine) => on.read(plan(shape).at(0));

/** Compares the amounts of red and of blue with the areas that the two tests pick, beyond the bounds too. */
async function expectAreas(shape, stroked, filled, worst) {
  const [bounds, pixels] = [plan(shape), await draw(shape)];
  expectPixels(await draw(shape, crampedEngine), pixels);
  const errors = [];
  for (let y = -1; y <= bounds.height; y++) {
    for (let x = -1; x <= bounds.width; x++) {
      const beyond = x < 0 || y < 0 || x === bounds.width || y === bounds.height;
      const [red, , blue, alpha] = beyond ? [0, 0, 0, 0] : pixelAt(pixels, x, y);
      const area = (inside) => coverageOf(inside, bounds.x + x, bounds.y + y);
      errors.push(Math.abs((red * alpha) / 255 ** 2 - area(stroked)));
      errors.push(Math.abs((blue * alpha) / 255 ** 2 - area(filled)));
    }
  }
  expect(Math.max(...errors)).toBeLessThan(worst);
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.005);
}

test('a rectangle is exact, whichever way it was drawn', async () => {
  const expected = drawPixels(20, 12, 'u8', (x, y) =>
    x >= 3 && x < 17 && y >= 3 && y < 9 ? [0, 0, 255, 255] : [255, 0, 0, 255],
  );
  expectPixels(await draw({ shape: 'rectangle', extent: { x: 20, y: 12 } }), expected);
  const backwards = { shape: 'rectangle', extent: { x: -20, y: -12 } };
  expectPixels(await draw(backwards), expected);
  expect(plan(backwards)).toMatchObject({ x: -20, y: -12 });
});

test('a see-through stroke lies over the fill', async () => {
  const shape = { shape: 'rectangle', extent: { x: 9, y: 9 }, stroke: 'rgb(255 0 0 / 0.2)' };
  expect(pixelAt(await draw(shape), 1, 4)).toEqual([51, 0, 204, 255]);
  expect(pixelAt(await draw({ ...shape, fill: 'transparent' }), 1, 4)).toEqual([255, 0, 0, 51]);
});

test('rounded corners are quarter circles', async () => {
  const gap = (x, y) => Math.hypot(Math.max(7 - x, x - 17, 0), Math.max(7 - y, y - 11, 0));
  await expectAreas(
    { shape: 'rectangle', extent: { x: 24, y: 18 }, radius: 7 },
    (x, y) => gap(x, y) <= 7 && gap(x, y) > 4,
    (x, y) => gap(x, y) <= 4,
    0.07,
  );
});

test.each([
  [36, 14],
  [15, 15],
])('the stroke of an ellipse of %i × %i is as wide all the way round', async (width, height) => {
  const [a, b] = [width / 2, height / 2];
  const inside = (x, y) => Math.hypot((x - a) / a, (y - b) / b) <= 1;
  const turn = 2 * Math.PI;
  const nearEdge = nearCurve(
    (t) => [a + a * Math.cos(t * turn), b + b * Math.sin(t * turn)],
    2,
    120,
  );
  await expectAreas(
    { shape: 'ellipse', extent: { x: width, y: height }, strokeWidth: 2 },
    (x, y) => inside(x, y) && nearEdge(x, y),
    (x, y) => inside(x, y) && !nearEdge(x, y),
    0.16,
  );
});

test('a line has round ends, and a level one is sharp at any width', async () => {
  const line = { shape: 'line', extent: { x: -20, y: 9 }, strokeWidth: 4 };
  const stroked = nearCurve((t) => [-20 * t, 9 * t], 2);
  await expectAreas(line, stroked, () => false, 0.08);
  for (const strokeWidth of [1, 2, 3]) {
    const level = await draw({ ...line, extent: { x: 20, y: 0 }, strokeWidth });
    const column = Array.from({ length: level.height }, (_, y) => pixelAt(level, 10, y)[3]);
    expect(column.filter(Boolean)).toEqual(Array(strokeWidth).fill(255));
  }
});

test('an arrow ends in a point where it was drawn to', async () => {
  // 30 long, with a head of 12 by 12.
  const shaft = nearCurve((t) => [14.4 * t, 10.8 * t], 1);
  const head = insideTriangle([
    [24, 18],
    [10.8, 15.6],
    [18, 6],
  ]);
  const arrow = { shape: 'arrow', extent: { x: 24, y: 18 }, strokeWidth: 2 };
  const stroked = (x, y) => head(x, y) || shaft(x, y);
  await expectAreas(arrow, stroked, () => false, 0.3);
});

test('an empty shape is picked by its stroke alone', () => {
  const ring = { ...STYLE, shape: 'ellipse', extent: { x: 100, y: 60 } };
  expect(touchesShape(ring, { x: 1, y: 30 }, 2, false)).toBe(true);
  expect(touchesShape(ring, { x: 50, y: 30 }, 2, false)).toBe(false);
  expect(touchesShape(ring, { x: 50, y: 30 }, 2, true)).toBe(true);
  expect(touchesShape(ring, { x: 2, y: 2 }, 2, true)).toBe(false);
});
