import { createAdjustment } from '@shared/document/create';
import { createPaintStep } from '@shared/document/step';
import { editsForOtherPictures } from '@shared/editing/for-other-pictures';
import { expect, test } from 'vitest';
import { documentOf, group, image, inverting, masked, step } from '../../support/layers';

const photo = (...steps) => image('photo', 0, 0, { steps });

function carried(layers, selected = layers.at(-1), plan = undefined) {
  const { steps, leftOut } = editsForOtherPictures(documentOf(layers), selected, plan);
  return { ops: steps.map(({ op, enabled }) => (enabled ? op : `(${op})`)), leftOut };
}

test.each([
  ['rotate', { angle: -90 }, true],
  ['rotate', { angle: 1.5, canvas: 'keep' }, false],
  ['crop', { aspect: '1:1', anchor: 'center' }, true],
  ['crop', { x: '10%', width: '80%' }, true],
  ['crop', { width: 800, height: 600, anchor: 'center' }, true],
  ['crop', { x: 0, y: 0, width: 800, height: 600 }, false],
  ['crop', { x: 3000 }, false],
  ['perspective', { 'top-left-x': 12 }, false],
  ['white-balance', { temperature: 0.3 }, true],
  ['white-balance', { neutral: 'rgb(200 190 170)' }, false],
  ['combine', { source: 'other' }, false],
])('%s with %o suits other pictures: %s', (op, values, suits) => {
  const { ops, leftOut } = carried([photo(step(op, values))]);
  expect(ops).toEqual([suits ? op : `(${op})`]);
  expect(leftOut).toHaveLength(suits ? 0 : 1);
});

test('paint, limits, masks and other layers are named', () => {
  const limited = { ...step('blur'), mask: masked(photo()).mask };
  const off = { ...step('invert'), enabled: false };
  const picture = masked(photo(step('flip'), createPaintStep('p', { paint: {} }), limited, off));
  expect(
    carried([picture, image('unseen', 0, 0, { visible: false }), image('logo', 0, 0)]),
  ).toEqual({
    ops: ['flip', '(blur)'],
    leftOut: [
      'Paint on “photo”',
      'Gaussian Blur, limited to a selection',
      'The mask of “photo”',
      'The layer “logo”',
    ],
  });
});

test.each([
  ['above', (picture) => [picture, inverting()], ['flip', 'invert']],
  ['clipped to it', (picture) => [picture, inverting({ clipped: true })], ['flip', 'invert']],
  ['in a pass-through group', (picture) => [picture, group([inverting()])], ['flip', 'invert']],
  ['masked', (picture) => [picture, masked(inverting())], ['flip', '(invert)']],
  ['faded', (picture) => [picture, group([inverting()], { opacity: 0.5 })], ['flip', '(invert)']],
  ['below', (picture) => [inverting(), picture], ['flip']],
  ['isolated', (picture) => [picture, group([inverting()], { passThrough: false })], ['flip']],
  [
    'that changes the size',
    (picture) => [picture, createAdjustment('Small', [step('shrink')])],
    ['flip', '(shrink)'],
  ],
])('an adjustment layer %s', (_, layers, expected) => {
  const { ops, leftOut } = carried(layers(photo(step('flip'))));
  expect(ops).toEqual(expected);
  expect(leftOut).toHaveLength(expected.includes('invert') ? 0 : 1);
});

test('a crop of the canvas is named', () => {
  const picture = photo();
  const whole = { x: 0, y: 0, width: 40, height: 30 };
  const plan = { ...whole, width: 20, layers: new Map([[picture.id, whole]]) };
  expect(carried([picture], picture, plan).leftOut).toEqual(['The crop or size of the canvas']);
});

test.each([
  ['operations and paint', [photo(step('flip'), createPaintStep('p', { paint: {} }))], false],
  ['an adjustment', [photo(), inverting()], false],
  ['a hidden layer', [photo(), image('logo', 0, 0, { visible: false })], false],
  ['a logo', [photo(), image('logo', 0, 0)], true],
  ['a mask', [masked(photo())], true],
  ['a masked adjustment', [photo(), masked(inverting())], true],
])('a picture with %s needs a template or not', (_, layers, isDesign) => {
  expect(editsForOtherPictures(documentOf(layers), layers[0]).isDesign).toBe(isDesign);
});
