import { resizingTo } from '@shared/files/output/resized';
import { planDocument } from '@shared/planning/layers/plan-document';
import { resolutionOf } from '@shared/files/output/resolution';
import { expect, test } from 'vitest';
import { engine, planEdits, plannerFor } from '../support/gpu';
import { documentOf, group, image, IMAGES, inverting, masked, step } from '../support/layers';
import { randomPixels } from '../support/pictures';

const fax = randomPixels(173, 110, 'u8', { opaque: true });
const FAX = { x: 204, y: 98 };
const TURNED = { x: 98, y: 204 };
const stretch = (width, height) => ({ op: 'resize', width, height, fit: 'stretch', enlarge: true });

test.each([
  [[], FAX],
  [[{ op: 'flip' }, { op: 'blur' }, { op: 'crop', width: 20 }, { op: 'pad', top: 90 }], FAX],
  [[{ op: 'rotate' }], TURNED],
  [[{ op: 'rotate', angle: 270 }, { op: 'invert' }], TURNED],
  [[{ op: 'rotate' }, { op: 'rotate' }], FAX],
  [[{ op: 'rotate', angle: 2 }], FAX],
  [[{ op: 'rotate', angle: 45 }], FAX],
  [[{ op: 'rotate', angle: 88 }], TURNED],
  [[{ op: 'resize', width: 50 }], FAX],
  [[{ op: 'resize', width: 50, height: 50, fit: 'cover' }], FAX],
  [[{ op: 'shrink', factor: 3 }], FAX],
  [[stretch(173, 220)], { x: 204, y: 196 }],
  [[stretch(173, 229)], { x: 204, y: 204 }],
  [[stretch(83, 110)], { x: 98, y: 98 }],
  [[stretch(346, 458)], { x: 204, y: 204 }],
  [[{ op: 'rotate' }, stretch(220, 173)], { x: 196, y: 204 }],
  [[stretch(173, 229), { op: 'rotate', angle: 30 }], { x: 204, y: 204 }],
  [[{ op: 'perspective', 'bottom-left-y': '50%', 'bottom-right-y': '50%' }], { x: 204, y: 49 }],
])('a fax after %j has %j', async (edits, expected) => {
  const plan = await planEdits(fax, edits);
  expect(resolutionOf(plan, FAX)).toEqual(expected);
  expect(resolutionOf(plan, { x: 300, y: 300 })).toEqual({ x: 300, y: 300 });
  expect(resolutionOf(plan, undefined)).toBeUndefined();
});

const planner = plannerFor(engine, { ...IMAGES, fax });
const page = (more) => image('fax', 0, 0, more);
const logo = (more) => image('wide', 2, 2, more);
const turning = { steps: [step('rotate')] };
const QUARTER_TURN = {
  centre: { x: 80, y: 50 },
  scale: { x: 1, y: 1 },
  skew: 0,
  angle: 90,
  shift: { x: 0, y: 0 },
};
const CANVAS = { x: 0, y: 0, width: 173, height: 110 };
const planOf = (layers) =>
  planDocument(planner, { ...documentOf(layers, CANVAS), assets: { fax: { name: 'fax.tif' } } });

test.each([
  ['its stack', [masked(page(turning)), logo()], TURNED],
  ['its transform', [logo(), page({ transform: QUARTER_TURN, opacity: 0.5 })], TURNED],
  ['both', [page({ ...turning, transform: QUARTER_TURN })], FAX],
  ['its group', [logo(), group([page(), logo()], turning)], TURNED],
  ['an adjustment', [page(), inverting(turning)], TURNED],
  ['nothing but another layer', [logo(turning), page(), logo(turning)], FAX],
])('a document follows its original, turned by %s', async (_, layers, expected) => {
  expect(resolutionOf(await planOf(layers), FAX)).toEqual(expected);
});

test('the size in the export dialog counts too', async () => {
  const plan = await planOf([page(turning)]);
  const size = { width: plan.width * 2, height: plan.height };
  const resized = await planner.stack(plan, resizingTo(size));
  expect(resolutionOf(resized, FAX)).toEqual({ x: 196, y: 204 });
});
