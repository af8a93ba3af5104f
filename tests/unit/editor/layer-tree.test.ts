import { resizeCanvas } from '@shared/editing/canvas-edits';
import {
  changeLayer,
  copyOfLayer,
  moveLayer,
  nextPlace,
  removeLayer,
  setSteps,
} from '@shared/document/layer-edits';
import { layerMatrix, transformLayer } from '@shared/document/layer-geometry';
import { allLayers, findLayer } from '@shared/document/layer-tree';
import { brokenLock } from '@shared/document/locks';
import { assetsUsedBy, usableLayers } from '@shared/document/references';
import { chain, rotation, translation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { maskOfShape } from '@shared/document/marks/mask';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CANVAS, documentOf, group, image, masked, step } from '../../support/layers';

const named = (id, more = {}) => image(id, 0, 0, { id, ...more });
const tree = documentOf([named('a'), group([named('b'), named('c')], { id: 'g' }), named('d')]);
const outline = ({ layers }) =>
  layers.map((layer) => (layer.layers ? `${layer.id}(${outline(layer)})` : layer.id)).join(' ');

test('layers move into, within and out of groups, but a group never into itself', () => {
  expect(outline(moveLayer(tree, 'a', { id: 'g', side: 'inside' }))).toBe('g(b c a) d');
  expect(outline(moveLayer(tree, 'd', { id: 'b', side: 'below' }))).toBe('a g(d b c)');
  expect(outline(moveLayer(tree, 'c', nextPlace(tree, 'c', 'above')))).toBe('a g(b) c d');
  expect(moveLayer(tree, 'g', { id: 'b', side: 'above' })).toBe(tree);
});

test('a copy of a group shares no id with it', () => {
  const ids = allLayers([tree.layers[1], copyOfLayer(tree.layers[1])]).map(({ id }) => id);
  expect(new Set(ids).size).toBe(6);
});

test('a layer cannot read the group that it is in', () => {
  expect(usableLayers(tree, 'b').map(({ id }) => id)).toEqual(['a', 'c', 'd']);
});

test('a lock covers what a group holds, but not visibility, order or the canvas', () => {
  const locked = changeLayer(tree, 'g', { locked: true });
  const broken = (after) => brokenLock(locked, after)?.id;
  expect(broken(changeLayer(locked, 'b', { opacity: 0.5 }))).toBe('b');
  expect(broken(removeLayer(locked, 'c'))).toBe('c');
  expect(broken(moveLayer(locked, 'a', { id: 'g', side: 'inside' }))).toBe('g');
  expect(broken(changeLayer(locked, 'b', { visible: false }))).toBeUndefined();
  expect(broken(moveLayer(locked, 'g', { id: 'd', side: 'above' }))).toBeUndefined();
  expect(broken(resizeCanvas(locked, CANVAS, { width: 5, height: 5 }, 'center'))).toBeUndefined();
});

test('a mask keeps its place in the stack as steps come and go', () => {
  const [first, second, third] = [step('flip'), step('invert'), step('blur')];
  const document = documentOf([masked(named('a', { steps: [first, second] }))]);
  const placeAmong = (steps) => findLayer(setSteps(document, 'a', steps), 'a').mask.stepsBefore;
  expect([[first, second, third], [second, third], [third]].map(placeAmong)).toEqual([2, 1, 0]);
});

test('the assets of layers, steps, masks and the selection are all listed', () => {
  const shape = (source) => maskOfShape({ kind: 'image', source, offset: { x: 0, y: 0 } });
  const inset = {
    ...step('inset', { source: 'asset:2' }),
    enabled: false,
    mask: { shape: shape('asset:3') },
  };
  const layer = named('a', {
    source: 'asset:1',
    steps: [inset],
    mask: { shape: shape('asset:4') },
  });
  const document = { ...documentOf([group([layer])]), selection: shape('asset:5') };
  expect(assetsUsedBy(document).toSorted()).toEqual([1, 2, 3, 4, 5].map((n) => `asset:${n}`));
});

test('a layer can hold any sequence of moves, scales, mirrors and turns', () => {
  const factor = fc.integer({ min: -30, max: 30 }).map((tenths) => (tenths || 10) / 10);
  const change = fc
    .tuple(factor, factor, fc.integer({ min: -180, max: 180 }), factor)
    .map(([x, y, angle, shift]) => chain(scaling(x, y), rotation(angle), translation(shift, 7)));
  const property = fc.property(fc.array(change, { minLength: 1, maxLength: 3 }), (changes) => {
    const actual = layerMatrix(changes.reduce(transformLayer, named('a'))).flat();
    for (const [at, value] of chain(...changes)
      .flat()
      .entries())
      expect(actual[at]).toBeCloseTo(value, 5);
  });
  fc.assert(property, { seed: 1 });
});
