import { createAdjustment, layerDefaults } from '@shared/document/create';
import { createEffect } from '@shared/document/effects';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { assetsUsedBy } from '@shared/document/references';
import { documentSchema } from '@shared/document/schema';
import { PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { gradientThrough } from '@shared/pixels/color/fill';
import { planDocument } from '@shared/planning/layers/plan-document';
import { expect, test } from 'vitest';
import { styled } from '../support/effects';
import { engine, expectRender, plannerFor } from '../support/gpu';
import { documentOf, group, image, step } from '../support/layers';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';
import { changing, opened, saved } from '../support/psd-saving';

const canvas = { x: 0, y: 0, width: 4, height: 1 };
const plain = (...color) => drawPixels(4, 1, 'u8', () => [...color, 255].slice(0, 4));
const ramp = drawPixels(4, 1, 'u8', (x) => [x * 80, x * 80, x * 80, 255]);
const pictures = { ramp, red: plain(255, 0, 0), green: plain(0, 200, 0), blue: plain(0, 0, 100) };
const layer = (name, options, more) => {
  const own = image(name, 0, 0, more);
  return options ? styled(own, [], options) : own;
};

async function shown(...layers) {
  const plan = await planDocument(plannerFor(engine, pictures), documentOf(layers, canvas));
  return engine.read(plan.at(0));
}

const row = (...colors) => drawPixels(4, 1, 'u8', (x) => [...colors[x], 255].slice(0, 4));
const close = { tolerance: 1 };

test('Blend If hides a layer by its own tones, and by those below', async () => {
  const below = [{ of: 'below', channel: 'gray', edges: [41, 120, 200, 200] }];
  const overRamp = row([0, 0, 0], [168, 40, 40], [255, 0, 0], [240, 240, 240]);
  expectPixels(await shown(layer('ramp'), layer('red', { blendIf: below })), overRamp, close);
  const own = [{ of: 'own', channel: 'blue', edges: [0, 0, 100, 100] }];
  const overRed = row([0, 0, 0], [80, 80, 80], [255, 0, 0], [255, 0, 0]);
  expectPixels(await shown(layer('red'), layer('ramp', { blendIf: own })), overRed, close);
  const inverted = styled(createAdjustment('It', [step('invert')]), [], {
    blendIf: own,
    skips: ['red'],
  });
  const adjusted = row([0, 0, 0], [80, 80, 80], [160, 95, 95], [240, 15, 15]);
  expectPixels(await shown(layer('ramp'), inverted), adjusted, close);
});

test.each([
  [{ knockout: 'shallow' }, true, [0, 100, 50]],
  [{ knockout: 'deep', sparesLowest: true }, true, [128, 0, 50]],
  [{ knockout: 'deep' }, true, [0, 0, 100, 128]],
  [{ knockout: 'deep' }, false, [0, 100, 50]],
])('a knockout of %j, in a group that passes through: %s', async (options, passThrough, color) => {
  const inner = group([layer('ramp'), layer('blue', { ...options, fillOpacity: 0.5 })], {
    passThrough,
  });
  expectPixels(await shown(layer('red'), layer('green'), inner), plain(...color), close);
});

test('clipped layers that blend apart do not take their base’s mode', async () => {
  const over = (options) =>
    shown(
      layer('red'),
      layer('blue', options, { blend: 'multiply' }),
      layer('green', undefined, { clipped: true, opacity: 0.5 }),
    );
  expectPixels(await over({}), plain(0, 0, 0), close);
  expectPixels(await over({ clipsApart: true }), plain(0, 100, 0), close);
});

test('a group’s layers still blend with what is below when it has effects or a fill opacity', async () => {
  const inner = group([layer('green', undefined, { blend: 'screen' })]);
  const shadowed = styled(inner, [createEffect('drop-shadow', { distance: 0, size: 0 })]);
  expectPixels(await shown(layer('red'), shadowed), plain(255, 200, 0), close);
  expectPixels(
    await shown(layer('red'), styled(inner, [], { fillOpacity: 0.5 })),
    plain(191, 100, 0),
    close,
  );
});

test('a mask can hide effects, in place of shaping them', async () => {
  const green = layer('green');
  const half = maskOfShape({ kind: 'rectangle', rect: { x: 0, y: -9, width: 2, height: 20 } });
  const stroke = createEffect('stroke', { size: 1, fill: '#0000ff' });
  const over = (options) =>
    shown(
      layer('red'),
      styled({ ...green, mask: createLayerMask(green, half) }, [stroke], options),
    );
  const [own, red] = [
    [0, 200, 0],
    [255, 0, 0],
  ];
  expectPixels(await over({}), row(own, own, [0, 0, 255], red), close);
  expectPixels(await over({ maskHidesEffects: true }), row(own, own, red, red), close);
});

const tile = randomPixels(3, 2);
tile.data.forEach((_, at) => at % 4 === 3 && (tile.data[at] = 255));
const tiled = (width, height, left, top) =>
  drawPixels(width, height, 'u8', (x, y) => pixelAt(tile, (x + 30 - left) % 3, (y + 30 - top) % 2));

test('the pattern operation repeats a picture', () =>
  expectRender(
    randomPixels(40, 35),
    [{ op: 'pattern', source: 'tile', x: 4, y: -1 }],
    tiled(40, 35, 4, -1),
    { images: { tile } },
  ));

const ID = '20953ddb-9391-11ec-b4f1-c15674f50bc4';
const patterns = [
  { id: ID, name: '$$$/Key=Dots', x: 2, y: 3, bounds: { x: 0, y: 0, w: 3, h: 2 }, data: tile.data },
];
const white = drawPixels(8, 6, 'u8', () => [255, 255, 255, 255]);
const fileWith = (it) =>
  savePsd('it.psd', {
    width: 8,
    height: 6,
    patterns,
    children: [{ imageData: white }, { name: 'It', ...it }],
  });

test('a pattern fill is drawn, and goes back as it came', async () => {
  const source = fileWith({
    vectorFill: { type: 'pattern', id: ID, name: 'Dots', phase: { x: 1, y: 1 } },
  });
  const { pixels, notices } = await opened(source);
  expectPixels(pixels, tiled(8, 6, 1, 1));
  const back = await saved(source);
  expect([notices, back.notices, back.psd.children[1].vectorFill.id]).toEqual([[], [], ID]);
});

test('a pattern overlay follows its layer, and can be changed', async () => {
  const patternOverlay = {
    enabled: true,
    opacity: 1,
    align: true,
    pattern: { id: ID, name: 'Dots' },
  };
  const imageData = drawPixels(12, 9, 'u8', () => [0, 0, 0, 255]);
  const source = fileWith({
    imageData,
    left: -2,
    top: -2,
    referencePoint: { x: 1, y: 0 },
    effects: { patternOverlay },
  });
  const { pixels, document } = await opened(source);
  expectPixels(pixels, tiled(8, 6, 1, 0));
  expect(assetsUsedBy(document)).toContain(document.layers[1].styling.effects[0].pattern.source);

  const moved = (one) => ({ ...one, offset: { x: -1, y: -1 } });
  const stroked = ({ styling, ...one }) =>
    styled(moved(one), [
      ...styling.effects,
      createEffect('stroke', { pattern: styling.effects[0].pattern }),
    ]);
  for (const change of [moved, stroked]) {
    const { path, notices } = await saved(source, changing('It', change));
    const again = await opened(path);
    expect([notices, again.notices]).toEqual([[], []]);
    expectPixels(again.pixels, tiled(8, 6, 2, 1));
  }
});

test('what is clipped to an adjustment shows within its mask, and stays clipped', async () => {
  const mask = { defaultColor: 0, imageData: drawPixels(4, 6, 'u8', () => [255, 255, 255, 255]) };
  const children = [
    { imageData: white },
    { adjustment: { type: 'posterize' }, mask },
    { adjustment: { type: 'invert' }, clipping: true },
  ];
  const source = savePsd('clipped.psd', { width: 8, height: 6, children });
  const expected = drawPixels(8, 6, 'u8', (x) => (x < 4 ? [0, 0, 0, 255] : [255, 255, 255, 255]));
  expectPixels((await opened(source)).pixels, expected);
  const { notices, psd } = await saved(source);
  expect([notices, psd.children]).toEqual([[], loadPsd(source).children]);
});

test('a shape’s effects follow its path, and its stroke lies over its overlays', async () => {
  const shape = {
    ...layerDefaults('Shape'),
    ...{
      kind: 'shape',
      shape: 'rectangle',
      extent: { x: 4, y: 9 },
      offset: { x: 0, y: -4 },
      radius: 0,
    },
    ...{
      fill: gradientThrough('transparent', 'transparent'),
      stroke: '#0000ff',
      strokeWidth: 1,
      line: PLAIN_LINE,
    },
  };
  const overlaid = styled(shape, [createEffect('color-overlay', { color: '#00ff00' })]);
  const [rim, face] = [
    [0, 0, 255],
    [0, 255, 0],
  ];
  expectPixels(await shown(layer('red'), overlaid), row(rim, face, face, rim), close);
});

test('blending options are written, read back and valid in a project', async () => {
  const options = {
    blendIf: [
      { of: 'own', channel: 'gray', edges: [1, 2, 3, 4] },
      { of: 'below', channel: 'green', edges: [9, 9, 255, 255] },
    ],
    ...{ skips: ['blue'], knockout: 'deep', sparesLowest: true, clipsApart: true },
    maskHidesEffects: true,
  };
  const source = fileWith({ imageData: tile });
  const { path, notices } = await saved(
    source,
    changing('It', (one) => styled(one, [], options)),
  );
  const { document } = await opened(path);
  expect(notices).toEqual([]);
  expect(
    documentSchema.parse(JSON.parse(JSON.stringify(document))).layers[1].styling,
  ).toMatchObject(options);
});
