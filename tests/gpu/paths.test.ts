import { join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { readProject } from '@main/storage/project/read-project';
import { writeProject } from '@main/storage/project/write-project';
import { RecoveryStore } from '@main/storage/recovery/recovery-store';
import { chain, rotation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { layerDefaults } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { layerMatrix, transformLayer } from '@shared/document/layer-geometry';
import { invertMask, maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { asPathLayer } from '@shared/editing/paths/held-path';
import { describeChange } from '@shared/files/project/history-log';
import { packHistory } from '@shared/files/project/packed-history';
import { PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { gradientThrough } from '@shared/pixels/color/fill';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { crampedEngine, engine, plannerFor } from '../support/gpu';
import { documentOf, step } from '../support/layers';
import { differenceFrom, drawnBySvg, subpath, weightedByAlpha } from '../support/outlines';
import { temporaryFolder } from '../support/paths';
import { expectPixels, pixelAt } from '../support/pictures';

const CANVAS = { x: -3, y: -2, width: 56, height: 44 };
const BLOB = 'M8 20C8 4 30 0 36 10C50 12 48 36 28 36L20 26L12 37Z';
const ZIGZAG = 'M5 32L14 8L24 30C30 40 46 30 42 8';
const PENTAGRAM = 'M25 2L37 38L6 15L44 15L13 38Z';
const [LEFT, RIGHT] = ['M4.5 4L30 4L30 28.3L4.5 28.3Z', 'M16 14L44 14L44 36L16 36Z'];

const layerOf = (path, more = {}, line = {}) => ({
  ...layerDefaults('Path'),
  ...{ kind: 'path', path, fill: 'blue', stroke: 'transparent', strokeWidth: 4 },
  line: { ...PLAIN_LINE, position: 'center', ...line },
  ...more,
});
const shapeOf = (shape, more = {}, line = {}) => {
  const { path, ...layer } = layerOf([], { stroke: 'red', offset: { x: 6, y: 5 }, ...more }, line);
  return { ...layer, kind: 'shape', shape, extent: { x: 36, y: 28 }, radius: 0, ...more };
};

async function draw(layer, on = engine, canvas = CANVAS) {
  return on.read((await planDocument(plannerFor(on), documentOf([layer], canvas))).at(0));
}

async function expectLike(layer, elements, { worst = 14, cramped = false } = {}) {
  const pixels = await draw(layer);
  if (cramped) expectPixels(await draw(layer, crampedEngine), pixels, { tolerance: 1 });
  const difference = differenceFrom(await drawnBySvg(CANVAS, elements), pixels);
  expect(difference.worst).toBeLessThan(worst);
  expect(difference.mean).toBeLessThan(0.4);
}

describe('against librsvg', () => {
  test('a filled curve with a see-through stroke, at any tile size', () =>
    expectLike(
      layerOf([subpath(BLOB)], { stroke: '#ff000080' }),
      `<path d="${BLOB}" fill="blue" stroke="#ff000080" stroke-width="4" stroke-miterlimit="10"/>`,
      { cramped: true, worst: 20 },
    ));

  test.each([true, false])('a path that crosses itself, even-odd %s', (evenOdd) =>
    expectLike(
      layerOf([subpath(PENTAGRAM, { evenOdd })]),
      `<path d="${PENTAGRAM}" fill="blue" fill-rule="${evenOdd ? 'evenodd' : 'nonzero'}"/>`,
    ),
  );

  test.each([
    ['butt', 'miter', 10, [], 0, ZIGZAG],
    ['square', 'miter', 2, [], 0, ZIGZAG],
    ['round', 'bevel', 10, [], 0, ZIGZAG],
    ['butt', 'round', 10, [3, 1], 0.5, ZIGZAG],
    ['square', 'miter', 10, [1, 2, 0.5], -1, ZIGZAG],
    ['round', 'miter', 10, [0, 2], 0, ZIGZAG],
    ['butt', 'miter', 10, [4, 1], 1, LEFT],
  ])('%s caps, %s joins within %d, dashes %j', (cap, join, miterLimit, dashes, dashOffset, d) =>
    expectLike(
      layerOf(
        [subpath(d)],
        { fill: 'transparent', stroke: 'red' },
        { cap, join, miterLimit, dashes, dashOffset },
      ),
      `<path d="${d}" fill="none" stroke="red" stroke-width="4" stroke-linecap="${cap}" stroke-linejoin="${join}"
        stroke-miterlimit="${miterLimit}" stroke-dasharray="${dashes.map((one) => one * 4).join() || 'none'}" stroke-dashoffset="${dashOffset * 4}"/>`,
      { worst: 24 },
    ),
  );

  test('a stroke that is wider than its curve leaves no hole', () =>
    expectLike(
      shapeOf('ellipse', {
        offset: { x: 20, y: 16 },
        extent: { x: 6, y: 6 },
        strokeWidth: 24,
        fill: 'transparent',
      }),
      '<circle cx="23" cy="19" r="15" fill="red"/>',
    ));

  test.each([
    ['add', 'M4.5 4H30V14H44V36H16V28.3H4.5Z'],
    ['subtract', 'M4.5 4H30V14H16V28.3H4.5Z'],
    ['intersect', 'M16 14H30V28.3H16Z'],
  ])('the stroke follows what is left after "%s"', (operation, d) =>
    expectLike(
      layerOf([subpath(LEFT), subpath(RIGHT, { operation })], { stroke: 'red' }),
      `<path d="${d}" fill="blue" stroke="red" stroke-width="4"/>`,
    ),
  );

  test.each([
    [[subpath(LEFT), subpath(RIGHT, { operation: 'exclude' })], LEFT + RIGHT],
    [[subpath(LEFT, { evenOdd: true }), subpath(RIGHT, { operation: undefined })], LEFT + RIGHT],
    [[subpath(LEFT, { operation: 'subtract' })], `M-9 -9H99V99H-9Z${LEFT}`],
  ])('holes, %#', (path, d) =>
    expectLike(layerOf(path), `<path d="${d}" fill="blue" fill-rule="evenodd"/>`),
  );

  test.each([
    ['inside', [], '<path d="M8 7H40V31H8Z" fill="blue" stroke="red" stroke-width="4"/>'],
    ['outside', [], '<path d="M4 3H44V35H4Z" fill="blue" stroke="red" stroke-width="4"/>'],
    [
      'inside',
      [2.25, 1],
      '<path d="M6 5H42V33H6Z" fill="blue"/><path d="M8 7H40V31H8Z" fill="none" stroke="red" stroke-width="4" stroke-dasharray="9 4"/>',
    ],
  ])('a rectangle’s stroke %s, with dashes %j', (position, dashes, elements) =>
    expectLike(shapeOf('rectangle', {}, { position, dashes, cap: 'butt' }), elements, { worst: 2 }),
  );

  test.each([
    ['polygon', 3, 'M24 5L42 33H6Z'],
    ['star', 4, 'M24 5L28.5 15.5L42 19L28.5 22.5L24 33L19.5 22.5L6 19L19.5 15.5Z'],
  ])('a %s of %d fills its box', (shape, sides, d) =>
    expectLike(
      shapeOf(shape, { sides, innerRadius: Math.SQRT2 / 4, strokeWidth: 0 }),
      `<path d="${d}" fill="blue"/>`,
    ),
  );

  const enlarged = (layer) => transformLayer(layer, chain(scaling(9, 6), rotation(15)));
  const under = (layer, elements) => {
    const [[a, c, e], [b, d, f]] = layerMatrix(layer);
    return `<g transform="matrix(${[a, b, c, d, e, f]})">${elements}</g>`;
  };
  const small = { offset: { x: 1, y: 0 }, extent: { x: 4, y: 4 }, strokeWidth: 0.5 };

  test('a shape and its path mask stay sharp through a transform', () => {
    const layer = shapeOf('ellipse', small);
    const d = 'M0 -2L7 1.3L0 6Z';
    const mask = createLayerMask(layer, maskOfShape({ kind: 'path', path: [subpath(d)] }));
    const placed = enlarged({ ...layer, mask });
    const circle =
      '<circle cx="2" cy="2" r="2" fill="blue" stroke="red" stroke-width="0.5" clip-path="url(#c)"/>';
    const clip = `<clipPath id="c"><path transform="translate(-1)" d="${d}"/></clipPath>`;
    return expectLike(placed, under(placed, clip + circle), { worst: 64, cramped: true });
  });

  test('so does one with an operation', async () => {
    const layer = shapeOf('ellipse', {
      ...small,
      strokeWidth: 0,
      fill: 'yellow',
      steps: [step('invert')],
    });
    const placed = transformLayer(layer, scaling(8));
    await expectLike(placed, under(placed, '<circle cx="2" cy="2" r="2" fill="blue"/>'));
  });

  test('an inverted path mask', () => {
    const layer = layerOf([subpath('M-3 -2L53 -2L53 42L-3 42Z')]);
    const shape = invertMask(maskOfShape({ kind: 'path', path: [subpath(BLOB)] }));
    return expectLike(
      { ...layer, mask: createLayerMask(layer, shape) },
      `<path d="M-9 -9H99V99H-9Z${BLOB}" fill="blue" fill-rule="evenodd"/>`,
    );
  });
});

test('a gradient spans its shape, and turns with it', async () => {
  const fill = { ...gradientThrough('black', 'white'), smoothness: 0, angle: 0 };
  const layer = shapeOf('rectangle', {
    fill,
    strokeWidth: 0,
    offset: { x: 0, y: 0 },
    extent: { x: 20, y: 10 },
  });
  const canvas = { x: -20, y: 0, width: 40, height: 40 };
  const flat = await draw(layer, engine, canvas);
  expect([0, 5, 10].map((x) => pixelAt(flat, 20 + x, 4)[0])).toEqual([0, 64, 128]);
  const turned = await draw(transformLayer(layer, chain(scaling(2), rotation(90))), engine, canvas);
  for (const y of [4, 20, 35])
    expect(pixelAt(turned, 10, y)[0]).toBeCloseTo((255 * (y - 0.5)) / 40, -0.3);
});

test.each(['rectangle', 'ellipse', 'line', 'arrow'])(
  'the %s looks the same as a path',
  async (shape) => {
    const layer = shapeOf(shape, { radius: 6, strokeWidth: 3, line: undefined });
    expect(
      differenceFrom(weightedByAlpha(await draw(layer)), await draw(asPathLayer(layer))).mean,
    ).toBeLessThan(0.3);
  },
);

test('a path of thousands of points, much larger than the canvas, has its exact area', async () => {
  const knots = Array.from({ length: 4000 }, (_, index) => {
    const angle = (index / 4000) * 2 * Math.PI;
    return { x: 3000 * Math.sin(angle), y: 3020 - 3000 * Math.cos(angle) };
  });
  await expectLike(
    layerOf([{ knots, closed: true }]),
    `<polygon points="${knots.map(({ x, y }) => [x, y])}" fill="blue"/>`,
  );
});

test('a stroke frames what is clipped to its shape, but not in a shape of version 1', async () => {
  const frame = shapeOf('rectangle', {}, { position: 'inside' });
  const photo = layerOf([subpath('M0 0L50 0L50 40L0 40Z')], { fill: 'lime', clipped: true });
  const edge = async (base) => {
    const plan = await planDocument(plannerFor(engine), documentOf([base, photo], CANVAS));
    const pixels = await engine.read(plan.at(0));
    return [8, 10, 14].map((x) => pixelAt(pixels, x, 20));
  };
  const [none, red, lime] = [
    [0, 0, 0, 0],
    [255, 0, 0, 255],
    [0, 255, 0, 255],
  ];
  expect(await edge(frame)).toEqual([none, red, lime]);
  expect(await edge({ ...frame, line: undefined })).toEqual([none, lime, lime]);
});

test('paths, stars and path masks come back from a project and from recovery', async () => {
  const path = [subpath(BLOB, { evenOdd: true }), subpath(ZIGZAG, { operation: 'exclude' })];
  const star = shapeOf('star', {
    sides: 7,
    innerRadius: 0.5,
    stroke: gradientThrough('red', 'blue'),
  });
  const selection = maskOfShape({ kind: 'path', path });
  const layers = [
    layerOf(path, {}, { dashes: [0, 2] }),
    { ...star, mask: createLayerMask(star, selection) },
  ];
  const document = JSON.parse(JSON.stringify({ ...documentOf(layers, CANVAS), selection }));
  const [history, store] = [startHistory(document), new AssetStore(temporaryFolder())];
  const file = join(temporaryFolder(), 'paths.lozenge');
  await writeProject(file, { history: packHistory(history), store, overwrite: true });
  expect((await readProject(file, store, { extent: 'history' })).history.document).toEqual(
    document,
  );
  const recovery = new RecoveryStore(temporaryFolder(), store);
  const tab = { name: 'paths', modified: true, position: 0, active: true };
  await recovery.keep('paths', { tab }, await describeChange([], history, async () => {}), true);
  expect((await recovery.restore('paths')).history.document).toEqual(document);
});
