import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { chain, rotation, translation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { messagesOf } from '@shared/base/notices';
import { layerDefaults } from '@shared/document/create';
import { transformLayer } from '@shared/document/layer-geometry';
import { invertMask, listedParts, maskOfShape, withPart } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { FORMATS } from '@shared/files/formats/table';
import { PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { gradientThrough } from '@shared/pixels/color/fill';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { engine, plannerFor } from '../support/gpu';
import { documentOf, image, IMAGES, masked, step } from '../support/layers';
import { differenceFrom, subpath, weightedByAlpha } from '../support/outlines';
import { hasSharedImages, sharedImages, temporaryFolder } from '../support/paths';
import { loadPsd, savePsd } from '../support/psd';

const CANVAS = { x: -2, y: 1, width: 40, height: 30 };
const LEAF = [
  subpath('M3 20C3 4 20 2 30 6C34 20 20 28 3 20Z'),
  subpath('M14 10L22 10L18 18Z', { operation: 'subtract' }),
];
const RAMP = { ...gradientThrough('red', 'blue'), angle: 30 };
const PATH = { kind: 'path', path: LEAF } as const;

const drawn = (more, line = {}) => ({
  ...layerDefaults('Drawn', { x: 2, y: 3 }),
  ...{ fill: 'teal', stroke: '#ff000099', strokeWidth: 2, line: { ...PLAIN_LINE, ...line } },
  ...more,
});
const shape = (name, more = {}, line = {}) =>
  drawn({ kind: 'shape', shape: name, extent: { x: 28, y: 20 }, radius: 0, ...more }, line);
const photo = (mask, more = {}) => {
  const layer = image('solid', 2, 4);
  return { ...layer, mask: { ...createLayerMask(layer, mask), ...more } };
};
const pixelsOf = async (planner, document) =>
  engine.read((await planDocument(planner, document)).at(0));

async function write(contents, planner, input = {}) {
  const path = join(temporaryFolder(), 'shapes.psd');
  const request = {
    ...input,
    format: FORMATS.psd,
    path,
    planner,
    contents,
    frames: 1,
    overwrite: true,
    options: {},
  };
  const notices = messagesOf((await (await prepareLayered(request)).write()).notices);
  return { path, notices, before: await pixelsOf(planner, contents) };
}

async function opened(path, use) {
  const input = await openInput(path);
  try {
    return await use(input, input.plannerFor(engine));
  } finally {
    await input.close();
  }
}

/** Reads the file back, and checks that it looks as it did. */
function reread({ path, before, notices }, mean = 0.2) {
  return opened(path, async ({ document, notices: own }, planner) => {
    expect(
      differenceFrom(weightedByAlpha(before), await pixelsOf(planner, document)).mean,
    ).toBeLessThan(mean);
    return {
      layer: document.layers.at(-1),
      stored: loadPsd(path).children.at(-1),
      notices: [...notices, ...messagesOf(own)],
    };
  });
}

const trip = async (layer, mean) =>
  reread(await write(documentOf([layer], CANVAS), plannerFor(engine, IMAGES)), mean);

describe('written and read back', () => {
  test.each([
    [
      'a dashed path with a hole',
      drawn(PATH, { dashes: [2, 1], dashOffset: 0.5, position: 'center' }),
      'path',
    ],
    ['a rounded rectangle', shape('rectangle', { radius: 5, fill: RAMP }), 'shape'],
    ['an ellipse with a faint fill', shape('ellipse', { fill: '#00ff0066' }), 'shape'],
    [
      'a star with a gradient stroke',
      shape('star', { stroke: RAMP }, { position: 'outside' }),
      'path',
    ],
    ['an arrow', shape('arrow'), 'path'],
  ])('%s stays live', async (_, layer, kind) => {
    const back = await trip(layer);
    expect([back.layer.kind, back.notices]).toEqual([kind, []]);
    expect(back.stored.vectorMask.paths.length).toBeGreaterThan(0);
  });

  test('a turned and scaled path takes its stroke and its gradient along', async () => {
    const matrix = chain(scaling(0.8), rotation(25), translation(8, -4));
    const { layer, notices } = await trip(
      transformLayer(drawn({ ...PATH, fill: RAMP }), matrix),
      1,
    );
    expect([layer.strokeWidth, layer.fill.angle, notices]).toEqual([
      expect.closeTo(1.6),
      expect.closeTo(5, 0),
      [],
    ]);
  });

  test.each([
    ['an operation', drawn({ ...PATH, steps: [step('invert')] })],
    ['a stretched stroke', transformLayer(drawn(PATH), scaling(1, 0.5))],
  ])('a path with %s becomes pixels, and says so', async (_, given) => {
    const { layer, notices } = await trip(given);
    expect([layer.kind, notices[0]]).toEqual([
      'image',
      'Text and shapes were turned into pixels: “Drawn”.',
    ]);
  });

  test.each([
    ['alone', photo(maskOfShape(PATH)), ['path']],
    [
      'inverted, soft and faint',
      photo(invertMask(maskOfShape(PATH)), { density: 0.6, feather: 1 }),
      ['path', 'invert'],
    ],
    [
      'with a painted one',
      photo(withPart(masked(image('solid', 0, 0)).mask.shape, { ...PATH, mode: 'intersect' })),
      ['image', 'path'],
    ],
  ])('a path mask %s is a vector mask', async (_, given, parts) => {
    const { layer, stored, notices } = await trip(given);
    expect(listedParts(layer.mask.shape).map(({ part }) => part.kind)).toEqual(parts);
    expect([stored.vectorMask.paths[0].knots[0].points.slice(2, 4), notices]).toEqual([
      [expect.closeTo(5), expect.closeTo(19)],
      [],
    ]);
  });

  test('a shape’s path mask becomes pixels, since its outline is its vector mask', async () => {
    const given = shape('ellipse');
    const { layer, notices } = await trip({
      ...given,
      mask: createLayerMask(given, maskOfShape(PATH)),
    });
    expect([layer.shape, notices]).toEqual([
      'ellipse',
      ['Paths in masks were turned into pixels: “Drawn”.'],
    ]);
  });
});

describe('a colleague’s file', () => {
  const knots = [
    [2, 2],
    [20, 3],
    [9, 14],
  ].map(([x, y]) => ({ linked: false, points: [x, y, x, y, x, y] }));
  const vectorMask = {
    paths: [{ open: false, operation: 'combine', fillRule: 'even-odd', knots }],
  };
  const vectorFill = { type: 'color', color: { r: 0, g: 90, b: 200 } };
  const made = (name, layer) =>
    savePsd(name, {
      width: 24,
      height: 18,
      children: [{ name: 'Own', layerColor: 'red', vectorMask, ...layer }],
    });
  const edited = (path, change) =>
    opened(path, async (input, planner) => {
      const layers = input.document.layers.map(change);
      return reread(await write({ ...input.document, layers }, planner, input));
    });
  const MOVED = [subpath('M2 2L20 3L22 16Z')];
  const lastKnot = ({ vectorMask }) =>
    vectorMask.paths[0].knots[2].points.slice(2, 4).map(Math.round);

  test('a changed shape is still a shape, with all else as it was', async () => {
    const { stored, notices } = await edited(made('shape.psd', { vectorFill }), (layer) => ({
      ...layer,
      path: MOVED,
    }));
    expect([lastKnot(stored), stored.layerColor, notices]).toEqual([[22, 16], 'red', []]);
    expect(stored.vectorFill).toEqual(vectorFill);
  });

  test.each([
    [
      'changed',
      (layer) => ({ ...layer.mask, shape: maskOfShape({ kind: 'path', path: MOVED }) }),
      [22, 16],
    ],
    ['deleted', () => undefined, undefined],
  ])('a vector mask that is %s', async (_, maskOf, last) => {
    const source = made('mask.psd', { imageData: IMAGES.solid });
    const { stored, notices } = await edited(source, (layer) => ({
      ...layer,
      mask: maskOf(layer),
    }));
    expect([stored.vectorMask && lastKnot(stored), notices]).toEqual([last, []]);
  });

  describe.skipIf(!hasSharedImages)('from Photoshop', () => {
    const feature = (name) => join(sharedImages, 'psd-features', `${name}.psd`);

    test.each([
      'pt-layers_shape-layer',
      'pt-path-operations_subtract-first',
      'pt-path-operations_exclude-group',
      'pt-path-operations_intersect-all',
      'pt-mask-density-layervectormask',
    ])('%s is drawn from its paths as Photoshop drew it', (name) =>
      opened(feature(name), async ({ document, notices }, planner) => {
        const merged = weightedByAlpha(loadPsd(feature(name)).imageData);
        expect(differenceFrom(merged, await pixelsOf(planner, document)).mean).toBeLessThan(0.6);
        expect(messagesOf(notices)).toEqual([]);
      }),
    );

    test('an untouched shape goes back as the bytes that it was', () =>
      opened(feature('pt-layers_shape-layer'), async (input, planner) => {
        const { path } = await write(input.document, planner, input);
        const source = readFileSync(feature('pt-layers_shape-layer'));
        const blocks = source.subarray(
          source.indexOf('8BIMvscg'),
          source.indexOf('8BIMvstk') + 200,
        );
        expect([blocks.length > 300, readFileSync(path).includes(blocks)]).toEqual([true, true]);
      }));
  });
});
