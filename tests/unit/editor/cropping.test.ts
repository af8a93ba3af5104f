import { beforeEdits } from '@shared/document/before-edits';
import { createBlankDocument, layerDefaults } from '@shared/document/create';
import { presentCrop } from '@shared/editing/present-crop';
import { fittedBox, slideBox } from '@shared/editing/cropping';
import { boxWithSide, straighteningAngle } from '@shared/editing/cropping';
import { layerMatrix } from '@shared/document/layer-geometry';
import { createStep } from '@shared/document/step-edits';
import { boxOf, stretchLayer } from '@shared/editing/transforming';
import { applyAffine } from '@shared/base/geometry/affine';
import { stretchTo } from '@shared/base/geometry/stretch';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const canvas = { x: 0, y: 0, width: 600, height: 400 };
const blank = createBlankDocument(canvas, 'white', 'u8');

test('a straightened box is nearly the largest of its shape with no empty corner', () => {
  const angles = fc.integer({ min: -450, max: 450 }).map((tenths) => tenths / 10);
  const check = (angle) => {
    const { width, height } = fittedBox({ canvas, angle, box: canvas });
    const radians = (Math.abs(angle) * Math.PI) / 180;
    const largest = (600 * 400) / (600 * Math.sin(radians) + 400 * Math.cos(radians));
    expect(width).toBeLessThanOrEqual(largest);
    expect(width).toBeGreaterThan(largest - 10);
    expect(Math.abs(height - (width * 2) / 3)).toBeLessThan(1.2);
  };
  fc.assert(fc.property(angles, check), { seed: 1 });
});

test('a box slides along the edge that stops it', () => {
  const box = { x: 10, y: 10, width: 100, height: 50 };
  const slid = slideBox({ canvas, angle: 0, box }, { ...box, x: -90, y: 200 });
  expect(slid).toEqual({ ...box, x: 0, y: 200 });
});

test('a line is made level or upright, whichever way it was drawn', () => {
  for (const line of [
    [100, 10],
    [-100, -10],
    [-10, 100],
  ])
    expect(straighteningAngle(...line)).toBeCloseTo(-5.71);
});

test('with no photo, straightening turns every layer about the middle of the canvas', () => {
  const box = { x: 200, y: 100, width: 200, height: 100 };
  const drawn = {
    ...blank.layers[0],
    kind: 'shape',
    shape: 'rectangle',
    extent: { x: 600, y: 400 },
  };
  const document = { ...blank, layers: [drawn, blank.layers[0]] };
  const plan = { ...canvas, document, layers: new Map(), untransformed: new Map() };
  const cropped = presentCrop(plan).replacedBy({ canvas, angle: 30, box }).after;
  const right = applyAffine(layerMatrix(cropped.layers[0]), { x: 400, y: 200 });
  expect(right).toEqual({ x: expect.closeTo(386.6, 1), y: expect.closeTo(250) });
  expect(cropped.canvas).toEqual(box);
});

test('a shape that is dragged inside out keeps its far corner and its stroke', () => {
  const style = { fill: 'red', stroke: 'blue', strokeWidth: 4, radius: 0 };
  const shape = { kind: 'shape', shape: 'rectangle', extent: { x: 40, y: 20 }, ...style };
  const box = boxOf({ ...layerDefaults('Box', { x: 10, y: 10 }), ...shape }, {});
  const rules = { proportional: false, fromCentre: false };
  const stretch = stretchTo(box.bounds, { x: 0, y: 0 }, { x: 60, y: 5 }, rules);
  expect(stretchLayer(box, stretch)).toMatchObject({
    offset: { x: 70, y: 15 },
    extent: { x: -20, y: 15 },
    strokeWidth: 4,
    transform: undefined,
  });
});

test('the picture before its edits keeps the steps that line it up', () => {
  const names = ['invert', 'drop-shadow', 'crop', 'blur', 'drop-shadow'];
  const steps = names.map((op) => createStep({ op, values: {} }));
  const before = beforeEdits({ ...blank, layers: [{ ...blank.layers[0], steps }] }, canvas);
  expect(before.layers[0].steps.map(({ enabled }) => enabled)).toEqual([
    false,
    true,
    true,
    false,
    false,
  ]);
});

test.each([
  ['width', 30, undefined, [50, 20, 30, 20]],
  ['width', 80, undefined, [20, 20, 80, 20]],
  ['height', 999, undefined, [50, 0, 40, 60]],
  ['width', 45, '3:2', [50, 20, 45, 30]],
  ['height', 50, '1:1', [50, 10, 50, 50]],
  ['width', 100, '1:1', [40, 0, 60, 60]],
])('a typed %s of %d, at the ratio %s, stays on the canvas', (side, length, aspect, expected) => {
  const canvas = { x: 0, y: 0, width: 100, height: 60 };
  const box = { x: 50, y: 20, width: 40, height: 20 };
  const { x, y, width, height } = boxWithSide({ canvas, box, angle: 0 }, side, length, aspect);
  expect([x, y, width, height]).toEqual(expected);
});
