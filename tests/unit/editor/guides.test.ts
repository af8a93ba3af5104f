import { rotation } from '@shared/base/geometry/affine';
import { snap } from '@shared/base/geometry/snapping';
import { createBlankDocument } from '@shared/document/create';
import { carriedGuides, withGuide } from '@shared/document/guides';
import { documentSchema } from '@shared/document/schema';
import { resizeImage } from '@shared/editing/canvas-edits';
import { ticksBetween } from '@shared/view/ruler';
import { expect, test } from 'vitest';

const canvas = { x: 10, y: 0, width: 100, height: 50 };
const guides = [
  { axis: 'x', at: 30 },
  { axis: 'y', at: 10 },
];
const document = { ...createBlankDocument(canvas, 'white', 'u8'), canvas, guides };

test('guides are saved, and follow a resize and a quarter turn', () => {
  expect(documentSchema.parse(JSON.parse(JSON.stringify(document))).guides).toEqual(guides);
  expect(resizeImage(document, canvas, { width: 200, height: 25 }).guides).toEqual([
    { axis: 'x', at: 40 },
    { axis: 'y', at: 5 },
  ]);
  expect(carriedGuides(document, rotation(90), canvas)).toEqual([
    { axis: 'y', at: expect.closeTo(30) },
    { axis: 'x', at: expect.closeTo(-10) },
  ]);
  expect(withGuide(withGuide(document, 0, undefined), 0, undefined).guides).toBeUndefined();
});

test('a box snaps to a guide, midway between neighbours, and to a gap that its row has', () => {
  const box = (x, y = 0) => ({ x, y, width: 20, height: 10 });
  const among = (moving, ...neighbours) => {
    const backdrop = { x: -50, y: -50, width: 500, height: 500 };
    const { shift, gaps } = snap(moving, [], 4, { neighbours: [backdrop, ...neighbours] });
    return [shift.x, ...gaps.map(({ from, to }) => [from.x, to.x])];
  };
  expect(snap(box(28, 50), [], 4, { guides }).shift).toEqual({ x: 2, y: 0 });
  expect(among(box(53), box(0), box(100))).toEqual([-3, [20, 50], [70, 100]]);
  expect(among(box(68), box(0), box(35))).toEqual([2, [20, 35], [55, 70]]);
  expect(among(box(80), box(0), box(35))).toEqual([0]);
  expect(among(box(68, 40), box(0), box(35))).toEqual([0]);
});

test('a ruler is labelled at round numbers, and never between pixels', () => {
  const labels = (...given) =>
    ticksBetween(...given).flatMap(({ value, labelled }) => (labelled ? value : []));
  expect(labels(-100, 250, 1)).toEqual([-100, 0, 100, 200]);
  expect(labels(0, 4000, 0.04)).toEqual([0, 2000, 4000]);
  expect(ticksBetween(0, 3, 64).map(({ value }) => value)).toEqual([0, 1, 2, 3]);
});
