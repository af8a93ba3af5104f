import { expect, test } from 'vitest';
import { createBlankLayer, createGroup } from '@shared/document/create';
import { allLayers } from '@shared/document/layer-tree';
import { bundled, groupOf, moveLayers, outermost } from '@shared/document/several-layers';
import { putInGroup, removeLayers, shiftLayers, withLayers } from '@shared/document/several-layers';
import { aligned, distributed } from '@shared/editing/aligning';
import { applyMerge, mergingTogether } from '@shared/editing/merging';
import { moveLayerBy } from '@shared/editing/transforming';

const canvas = { x: 10, y: 0, width: 100, height: 50 };
const layer = (id, more = {}) => ({ ...createBlankLayer(id, canvas), id, ...more });
const group = (id, layers) => ({ ...createGroup(id, layers), id });
const document = {
  canvas,
  assets: {},
  layers: [
    layer('a'),
    layer('b'),
    layer('c', { clipped: true }),
    group('g', [layer('d'), layer('e', { visible: false })]),
    layer('f'),
  ],
};
const pick = (ids) => outermost(document.layers, [...ids]);
const spelt = ({ layers }) =>
  layers
    .map((one) => (one.clipped ? '^' : '') + one.name + (one.layers ? `(${spelt(one)})` : ''))
    .join(' ');

test('a layer in a selected group moves once, with the group', () => {
  const moved = withLayers(document, moveLayerBy(bundled(pick('dga')), { x: 5, y: 0 }));
  expect(allLayers(moved.layers).flatMap(({ id, offset }) => (offset.x === 15 ? id : []))).toEqual([
    'a',
    'd',
    'e',
  ]);
});

test.each([
  ['ad', 'b ^c g(G(a d) e) f'],
  ['bf', 'a g(d e) G(b ^c f)'],
  ['cf', 'a b g(d e) G(c f)'],
  ['c', 'a b ^G(c) g(d e) f'],
  ['b', 'a G(b) ^c g(d e) f'],
])('grouping %s leaves nothing clipped to another base', (ids, expected) => {
  expect(spelt(putInGroup(document, groupOf(document, pick(ids), 'G')))).toBe(expected);
});

test('a merge takes the place of the highest, and leaves hidden layers', () => {
  const merge = mergingTogether(document, pick('bde'));
  expect(spelt({ layers: merge.drawn })).toBe('b ^c d');
  expect(spelt(applyMerge(document, merge, 'asset:0', canvas))).toBe('a g(d e) f');
  expect(mergingTogether(document, pick('de'))).toBeUndefined();
});

test('layers are reordered and deleted together', () => {
  const to = (id, side) => spelt(moveLayers(document, pick('af'), { id, side }));
  expect(to('d', 'above')).toBe('b ^c g(d a f e)');
  expect(to('d', 'below')).toBe('b ^c g(a f d e)');
  expect(to('g', 'inside')).toBe('b ^c g(d e a f)');
  expect(to('a', 'above')).toBe(spelt(document));
  expect(shiftLayers(document, pick('gf'), 'above')).toBe(document);
  expect(spelt(shiftLayers(document, pick('gf'), 'below'))).toBe('a b g(d e) f ^c');
  expect(spelt(removeLayers(document, pick('adf')))).toBe('b ^c g(e)');
  expect(removeLayers(document, pick('abcgf'))).toBe(document);
});

test('layers line up with each other, or one with the canvas, and gaps become equal', () => {
  const part = (x, width) => ({
    layer: layer('p', { offset: { x, y: 0 } }),
    outline: { x, y: 0, width, height: 5 },
  });
  const parts = [part(90, 10), part(0, 20), part(22, 30), part(60, 10)];
  const lefts = (layers) => layers.map(({ offset }) => offset.x);
  expect(lefts(aligned(parts, canvas, 'x', 0))).toEqual([0, 0, 0, 0]);
  expect(lefts(aligned(parts, canvas, 'x', 0.5))).toEqual([45, 40, 35, 45]);
  expect(lefts(aligned(parts, canvas, 'x', 1))).toEqual([90, 80, 70, 90]);
  expect(lefts(aligned([parts[1]], canvas, 'x', 1))).toEqual([90]);
  expect(lefts(distributed(parts, 'x'))).toEqual([0, 30, 70, 90]);
});
