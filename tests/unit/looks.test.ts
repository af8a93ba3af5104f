import { applyAffine, IDENTITY } from '@shared/base/geometry/affine';
import { createAdjustment } from '@shared/document/create';
import { setSteps } from '@shared/document/layer-edits';
import { EVERYTHING } from '@shared/document/marks/mask';
import { lookOf, lookOfPreset, stepsToOffer, suitsAnyPicture } from '@shared/editing/looks';
import { withLook } from '@shared/editing/looks';
import { expect, test } from 'vitest';
import { imageNamed, photoDocument, stepOf } from '../support/documents';

function photoWith(...steps) {
  const document = photoDocument();
  return setSteps(document, document.layers[0].id, steps);
}

const give = (document, look, size) => withLook(document, document.layers[0].id, look, size);
const stepsOf = ({ layers }) => layers[0].steps.map(({ op, values }) => ({ op, ...values }));
const masked = (edit) => ({ ...stepOf(edit), mask: { shape: EVERYTHING, placement: IDENTITY } });
const preset = (...edits) => lookOfPreset(edits.map(stepOf), {});

test('a pasted operation takes the place of its like, in the order of the look', () => {
  const sky = { op: 'exposure', stops: -1 };
  const target = photoWith(
    masked(sky),
    stepOf({ op: 'exposure', stops: 2 }),
    stepOf({ op: 'flip' }),
  );
  const edits = [{ op: 'median' }, { op: 'exposure', stops: 1 }, { op: 'invert' }];
  const look = { steps: edits.map(stepOf), assets: {} };
  const pasted = give(target, look);
  expect(stepsOf(pasted)).toEqual([sky, edits[0], edits[1], { op: 'flip' }, edits[2]]);
  expect(give(pasted, look)).toEqual(pasted);
});

test('a preset takes the place of the last one, and leaves the picture’s own corrections', () => {
  const [own, warm] = [1, 0.3].map((stops) => ({ op: 'exposure', stops }));
  const first = give(photoWith(stepOf(own)), preset(warm, { op: 'vignette' }));
  expect(stepsOf(first)).toEqual([own, warm, { op: 'vignette' }]);
  expect(stepsOf(give(first, preset({ op: 'grayscale' })))).toEqual([own, { op: 'grayscale' }]);
  expect(stepsOf(give(first, preset(own)))).toEqual([own]);
  const pasted = give(first, { steps: [stepOf({ op: 'exposure', stops: 2 })], assets: {} });
  expect(stepsOf(pasted).map(({ stops }) => stops)).toEqual([2, 0.3, undefined]);
});

test('masks and crops go to the same part of a smaller picture, and sizes stay', () => {
  const crop = { op: 'crop', x: 40, y: 20, width: 200, height: 100 };
  const steps = [masked({ op: 'invert' }), stepOf(crop), stepOf({ op: 'resize', width: 50 })];
  expect(steps.map(suitsAnyPicture)).toEqual([false, false, true]);
  const look = { steps, assets: {}, size: { width: 400, height: 200 } };
  const pasted = give(photoWith(), look, { width: 200, height: 100 });
  const { placement } = pasted.layers[0].steps[0].mask;
  expect(applyAffine(placement, { x: 400, y: 200 })).toEqual({ x: 200, y: 100 });
  expect(stepsOf(pasted).slice(1)).toMatchObject([{ x: 20, y: 10, width: 100 }, { width: 50 }]);
});

test('a look takes its files along, and gives no two steps one id', () => {
  const { reference } = imageNamed('logo.png', 2);
  const logo = stepOf({ op: 'inset', source: reference });
  const base = photoWith(logo, stepOf({ op: 'inset', source: 'layer:other' }));
  const source = { ...base, assets: { ...base.assets, [reference]: { name: 'logo.png' } } };
  const look = lookOf(source, source.layers[0], stepsToOffer(source.layers[0]));
  expect(look).toEqual({ steps: [logo], assets: { [reference]: { name: 'logo.png' } } });
  const layer = createAdjustment('Above', []);
  const pasted = withLook({ ...source, layers: [...source.layers, layer] }, layer.id, look);
  expect(pasted.layers[1].steps[0].id).not.toBe(logo.id);
});

test('an operation that a recipe limited and a plain one never take each other’s place', () => {
  const [whole, sky] = [
    { op: 'exposure', stops: 1 },
    { op: 'exposure', stops: -1, where: 'linear' },
  ];
  const pasted = (own, given) =>
    stepsOf(give(photoWith(stepOf(own)), { steps: [stepOf(given)], assets: {} }));
  expect(pasted(whole, sky)).toEqual([whole, sky]);
  expect(pasted(sky, whole)).toEqual([sky, whole]);
});
