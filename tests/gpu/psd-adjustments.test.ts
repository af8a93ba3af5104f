import { createAdjustment } from '@shared/document/create';
import { readIccLookup } from '@shared/pixels/color/icc-lookup';
import { writeIccLink } from '@shared/pixels/color/icc-write';
import { expect, test } from 'vitest';
import { render } from '../support/gpu';
import { step } from '../support/layers';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';
import { savePsd } from '../support/psd';
import { changing, opened, saved } from '../support/psd-saving';

const solid = (color) => drawPixels(1, 1, 'u8', () => [...color, 255]);
const grey = (level) => [level, level, level];

// Worked out from Photoshop's formulas, as others have measured them.
test.each([
  [{ op: 'soft-contrast', brightness: 1 }, [64, 128, 192], [120, 209, 245]],
  [{ op: 'soft-contrast', brightness: -1.5 }, [0, 128, 240], [0, 50, 131]],
  [{ op: 'soft-contrast', brightness: 0.5, contrast: 0.3 }, [64, 128, 192], [81, 178, 233]],
  [{ op: 'vibrance', saturation: -0.5 }, [255, 0, 0], [210, 106, 106]],
  [{ op: 'vibrance', vibrance: -1 }, [255, 0, 0], [255, 137, 137]],
  [{ op: 'vibrance', vibrance: 1 }, [0, 200, 0], [0, 200, 0]],
  [
    { op: 'color-balance', 'midtones-red': 1, 'keep-luminosity': false },
    grey(128),
    [181, 128, 128],
  ],
  [{ op: 'color-balance', 'shadows-red': 0.2, 'highlights-blue': 0.55 }, grey(100), [100, 87, 113]],
  [{ op: 'monochrome' }, [200, 100, 50], grey(120)],
  [{ op: 'monochrome', tinted: true }, [200, 100, 50], [133, 119, 87]],
  [
    { op: 'photo-filter', color: 'red', density: 1, 'keep-luminosity': false },
    [255, 0, 0],
    [194, 0, 10],
  ],
  [
    { op: 'channel-mixer', 'red-blue': 0.5, 'green-constant': -0.2 },
    [10, 100, 200],
    [110, 49, 200],
  ],
  [{ op: 'channel-mixer', monochrome: true }, [10, 100, 200], grey(84)],
  [{ op: 'posterize' }, [63, 64, 192], [0, 85, 255]],
  [
    { op: 'selective-color', 'reds-yellow': -0.5, method: 'absolute' },
    [200, 100, 50],
    [200, 100, 100],
  ],
  [{ op: 'selective-color', 'neutrals-black': 0.5 }, grey(153), grey(112)],
  [
    { op: 'gradient-map', gradient: 'black/white', photoshop: true, smoothness: 0 },
    [0, 0, 200],
    grey(22),
  ],
])('%j makes %j into %j', async (edit, given, expected) => {
  expectPixels(await render(solid(given), [edit]), solid(expected), { tolerance: 1 });
});

const imageData = randomPixels(16, 8);
imageData.data.forEach((_, at) => at % 4 === 3 && (imageData.data[at] = 255));
const fileWith = (adjustment) =>
  savePsd('adjusted.psd', {
    width: 16,
    height: 8,
    children: [{ imageData }, { name: 'It', adjustment }],
  });
const stop = (location, r, g, b) => ({ location, midpoint: 0.5, color: { r, g, b } });
const mix = (red, green, blue, constant) => ({ red, green, blue, constant });
const ink = { c: 10, m: -20, y: 30, k: 5 };

test.each([
  { type: 'brightness/contrast', useLegacy: false, brightness: -120, contrast: 35 },
  { type: 'brightness/contrast', useLegacy: true, brightness: 60, contrast: 90 },
  { type: 'brightness/contrast', useLegacy: true, brightness: -23, contrast: -26 },
  { type: 'vibrance', vibrance: 40, saturation: -10 },
  {
    type: 'color balance',
    shadows: { cyanRed: 5, magentaGreen: -6, yellowBlue: 70 },
    preserveLuminosity: false,
  },
  {
    type: 'black & white',
    reds: -20,
    cyans: 250,
    useTint: true,
    tintColor: { r: 255, g: 0, b: 0 },
  },
  { type: 'photo filter', density: 0.5, preserveLuminosity: false, color: { l: 0.5, a: 0, b: 1 } },
  { type: 'channel mixer', red: mix(1, 2, 3, 4), green: mix(0, 90, 0, 0), blue: mix(50, 0, -5, 9) },
  { type: 'channel mixer', monochrome: true, gray: mix(10, 20, 70, -3) },
  { type: 'posterize', levels: 200 },
  { type: 'threshold', level: 99 },
  { type: 'selective color', mode: 'absolute', yellows: ink, blacks: ink },
  {
    type: 'gradient map',
    gradientType: 'solid',
    method: 'perceptual',
    smoothness: 0.5,
    colorStops: [stop(0, 0, 0, 255), stop(0.25, 255, 0, 0), stop(1, 0, 255, 0)],
  },
])('%j opens as operations, and is made from them again', async (adjustment) => {
  const anew = changing('It', (layer) => ({ ...layer, remnant: undefined }));
  const source = fileWith(adjustment);
  const { notices, psd } = await saved(source, anew);
  expect(notices).toEqual([]);
  expect(psd.children[1].adjustment).toMatchObject(adjustment);
});

test('a threshold weighs colours as Photoshop does', async () => {
  const { pixels } = await opened(fileWith({ type: 'threshold', level: 120 }));
  const expected = drawPixels(16, 8, 'u8', (x, y) => {
    const [r, g, b] = pixelAt(imageData, x, y);
    return [...grey(Math.round(0.3 * r + 0.59 * g + 0.11 * b) >= 120 ? 255 : 0), 255];
  });
  expectPixels(pixels, expected);
});

test('a colour lookup is drawn from its profile, and gets a new one when it is changed', async () => {
  const corners = [0, 1].flatMap((r) =>
    [0, 1].flatMap((g) => [0, 1].flatMap((b) => [g, b, 1 - r])),
  );
  const profile = writeIccLink('Turned', 2, corners);
  const source = fileWith({ type: 'color lookup', name: 'C:\\Looks\\Turned.3DL', profile });
  const { pixels, document, notices } = await opened(source);
  const turned = drawPixels(16, 8, 'u8', (x, y) => {
    const [r, g, b] = pixelAt(imageData, x, y);
    return [g, b, 255 - r, 255];
  });
  expectPixels(pixels, turned);
  expect([notices, document.assets[document.layers[1].steps[0].values.file].name]).toEqual([
    [],
    'Turned.cube',
  ]);

  const weaker = changing('It', ({ steps: [only], ...layer }) => ({
    ...layer,
    steps: [{ ...only, values: { ...only.values, strength: 0.5 } }],
  }));
  const { adjustment } = (await saved(source, weaker)).psd.children[1];
  const halfway = readIccLookup(adjustment.profile).map([1, 0.5, 0]);
  expect(halfway.map((value) => Number(value.toFixed(3)))).toEqual([0.75, 0.25, 0]);
});

test.each([
  ['brightness-contrast', { brightness: 0.1, contrast: 1.25 }, 'brightness/contrast', 2],
  ['gradient-map', {}, 'gradient map', 60],
  ['black-and-white', { red: 0.5, blue: -0.5 }, 'black & white', 90],
])('a layer of %s is written live', async (op, values, type, tolerance) => {
  const own = changing('It', () => createAdjustment('Own', [step(op, values)]));
  const { psd, path, notices } = await saved(fileWith({ type: 'invert' }), own);
  expect([psd.children[1].adjustment.type, notices.length]).toEqual([type, tolerance > 2 ? 1 : 0]);
  expectPixels((await opened(path)).pixels, { ...psd.imageData, format: 'u8' }, { tolerance });
});
