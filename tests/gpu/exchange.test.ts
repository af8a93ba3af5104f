import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toCompositeOp } from '@main/formats/ora/composite-ops';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { readInputInfo } from '@main/jobs/open/input';
import { messagesOf } from '@shared/base/notices';
import { LAYER_BLEND_MODES } from '@shared/pixels/color/blend-modes';
import { createAdjustment, createFillLayer } from '@shared/document/create';
import { transformLayer } from '@shared/document/layer-geometry';
import { allLayers } from '@shared/document/layer-tree';
import { rotation } from '@shared/base/geometry/affine';
import { rectOf } from '@shared/base/geometry/rect';
import { gradientThrough } from '@shared/pixels/color/fill';
import { samplePixels } from '@shared/pixels/pixel-source';
import { planDocument } from '@shared/planning/layers/plan-document';
import { strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { FORMATS } from '@shared/files/formats/table';
import { describe, expect, test } from 'vitest';
import { EVERY_EFFECT, styled } from '../support/effects';
import { engine, plannerFor } from '../support/gpu';
import {
  background,
  documentOf,
  group,
  image,
  IMAGES,
  masked,
  SCENES,
  step,
} from '../support/layers';
import { hasSharedImages, sharedImages, temporaryFolder } from '../support/paths';
import { expectPixels, randomPixels } from '../support/pictures';
import { loadPsd, meanError, savePsd } from '../support/psd';
import { opened as open } from '../support/psd-saving';

const folder = temporaryFolder();
const CLOSE = { tolerance: 2, visibleFrom: 0.1 };

async function roundTrip(format, contents, images = IMAGES) {
  const path = join(folder, `trip.${format}`);
  const planner = plannerFor(engine, images);
  const prepared = await prepareLayered({
    format: FORMATS[format],
    path,
    planner,
    contents,
    frames: 1,
    overwrite: true,
    options: {},
  });
  const { notices } = await prepared.write();
  const before = await engine.read((await planDocument(planner, contents)).at(0));
  return { ...(await open(path)), path, before, written: messagesOf(notices) };
}

const settingsOf = ({ layers }) =>
  allLayers(layers).map(({ kind, name, visible, locked, blend, opacity, passThrough, mask }) => ({
    ...{ kind, name, visible, locked, blend, passThrough },
    opacity: Math.round(opacity * 255),
    mask: mask && [mask.enabled, Math.round(mask.density * 255)],
  }));

describe('writing and reading back', () => {
  test.each([
    ['invert', true],
    ['equalize', false],
  ])('a PSD looks the same with %s after a mask, which stays a mask: %s', async (op, stays) => {
    const layer = masked(image('solid', -3, -1, { steps: [step(op)] }), { stepsBefore: 0 });
    const { before, pixels, document } = await roundTrip('psd', documentOf([layer]));
    expect(document.layers[0].mask !== undefined).toBe(stays);
    expectPixels(pixels, before, CLOSE);
  });

  test('a PSD has a mask where it is, after the geometry that it was drawn under has changed', async () => {
    const drawn = masked(image('solid', -3, -1, { steps: [step('flip')] }));
    const layer = { ...drawn, steps: [step('rotate')] };
    const { before, pixels, document } = await roundTrip('psd', documentOf([layer]));
    expect(document.layers[0].mask).toBeDefined();
    expectPixels(pixels, before, CLOSE);
  });

  test.each(Object.entries(SCENES))('PSD keeps all of %s', async (_, layers) => {
    const { before, pixels, document, written, notices } = await roundTrip(
      'psd',
      documentOf(layers),
    );
    expect([written, notices]).toEqual([[], []]);
    expect(settingsOf(document)).toEqual(settingsOf({ layers }));
    expectPixels(pixels, before, CLOSE);
  });

  const effects = () => [
    background(),
    createFillLayer(
      'Fill',
      { x: 2, y: 3, width: 9, height: 8 },
      gradientThrough('red', '#0000ff33'),
    ),
    styled(masked(image('wide', 0, 4, { blend: 'pin-light' }), { feather: 1 }), EVERY_EFFECT, {
      fillOpacity: 0.6,
    }),
  ];

  test('a PSD keeps effects, fills and a feather editable', async () => {
    const { before, pixels, document, written, notices } = await roundTrip(
      'psd',
      documentOf(effects()),
    );
    expect([written, notices]).toEqual([[], []]);
    const [, fill, layer] = document.layers;
    expect([fill.kind, layer.mask.feather]).toEqual(['fill', 1]);
    expect(layer.styling).toEqual(effects()[2].styling);
    expectPixels(pixels, before, CLOSE);
  });

  test('OpenRaster keeps the look of effects', async () => {
    const { before, pixels } = await roundTrip('ora', documentOf(effects()));
    expectPixels(pixels, before, CLOSE);
  });

  // OpenRaster has nothing like a group that both fades and passes through.
  const carried = Object.entries(SCENES).filter(([name]) => !name.startsWith('a faded'));
  test.each(carried)('OpenRaster keeps the look of %s', async (_, layers) => {
    const { before, pixels } = await roundTrip('ora', documentOf(layers));
    expectPixels(pixels, before, CLOSE);
  });

  test.each(['psd', 'ora'])(
    '%s keeps 16 bits, colour at no alpha, and any name',
    async (format) => {
      const deep = randomPixels(9, 7, 'u16');
      const layer = image('deep', 0, 0, { name: '<a b="c"> & 猫 🐈', locked: true });
      const contents = { ...documentOf([layer], 'layer'), depth: 'u16' };
      const { pixels, document } = await roundTrip(format, contents, { deep });
      expectPixels(pixels, deep);
      expect(settingsOf(document)).toEqual(settingsOf(contents));
    },
  );

  test.each(['psd', 'ora'])(
    '%s rasterises what it cannot hold, and names the layers',
    async (format) => {
      const { before, pixels, written } = await roundTrip(
        format,
        documentOf([
          background(),
          transformLayer(image('wide', 2, 2), rotation(10)),
          { ...masked(image('tall', 3, 0)), steps: [step('flip')] },
          group([image('wide', 0, 8)], { steps: [step('blur', { sigma: 1 })] }),
          createAdjustment('Grey', [step('grayscale')]),
        ]),
      );
      expectPixels(pixels, before, CLOSE);
      expect(written).toEqual([
        'Operations and transforms were applied to the pixels: “wide”, “tall”, “Group”.',
        'Masks were applied to the pixels: “tall”.',
        'Groups were merged: “Group”.',
        'Adjustments became pictures of what they showed: “Grey”.',
      ]);
    },
  );

  test('OpenRaster says when a mask costs a group its passing through', async () => {
    const { written } = await roundTrip(
      'ora',
      documentOf(SCENES['a faded, masked pass-through group']),
    );
    expect(written).toContain('Groups were merged, and no longer pass through: “Group”.');
  });

  test('16-bit OpenRaster layers state their profile, even sRGB', async () => {
    const { path, document } = await roundTrip('ora', {
      ...documentOf([background()]),
      depth: 'u16',
    });
    const layer = unzipSync(readFileSync(path))['data/0.png'];
    expect(await sharp(layer).metadata()).toMatchObject({ depth: 'ushort', hasProfile: true });
    expect(document.space.id).toBe(documentOf([]).space.id);
  });

  test('levels stay an adjustment in PSD', async () => {
    const steps = [step('levels', { channel: 'red', black: 0.2 }), step('levels', { gamma: 1.5 })];
    const { before, pixels, document } = await roundTrip(
      'psd',
      documentOf([background(), createAdjustment('Levels', steps)]),
    );
    expect(document.layers[1].steps.map(({ values }) => values.channel)).toEqual(['red', 'rgb']);
    expectPixels(pixels, before, CLOSE);
  });

  test.each([
    ['0:0/0.2:0.5/0.4:0.55/1:1', 'adjustment'],
    [Array.from({ length: 21 }, (_, at) => `${at / 20}:${(at / 20) ** 2}`).join('/'), 'image'],
  ])('the curve %s keeps its shape in PSD', async (rgb, kind) => {
    const layers = [background(), createAdjustment('Curves', [step('curves', { rgb })])];
    const { before, pixels, document } = await roundTrip('psd', documentOf(layers));
    expect(document.layers[1].kind).toBe(kind);
    expectPixels(pixels, before, { tolerance: 3 });
  });

  test('an OpenRaster file begins with its type, and holds its merged picture and a thumbnail', async () => {
    const { path, before } = await roundTrip('ora', documentOf(SCENES.clipping));
    const bytes = readFileSync(path);
    expect(bytes.toString('latin1', 30, 54)).toBe('mimetypeimage/openraster');
    const entries = unzipSync(bytes);
    expectPixels(await decode(entries['mergedimage.png']), before);
    expect(await decode(entries['Thumbnails/thumbnail.png'])).toMatchObject({ width: 21 });
  });
});

describe('files that cannot be carried or trusted', () => {
  const imageData = IMAGES.wide;
  const psd = (children) => savePsd('in.psd', { width: 19, height: 9, children });
  const ora = (stack, more = {}) => {
    const path = join(folder, 'in.ora');
    writeFileSync(
      path,
      zipSync({
        'stack.xml': strToU8(`<image w="4" h="4"><stack>${stack}</stack></image>`),
        ...more,
      }),
    );
    return path;
  };

  test('what a PSD loses is listed by layer', async () => {
    const { notices } = await open(
      psd([
        {
          name: 'Title',
          imageData,
          text: { text: 'Hello', style: { fontSize: 9000 } },
          effects: { bevel: { enabled: true, useTexture: true } },
        },
        { name: 'Pop', adjustment: { type: 'gradient map', gradientType: 'noise' } },
      ]),
    );
    expect(notices).toEqual([
      'Effects lost their textures or noise gradients: “Title”.',
      'Text was turned into pixels: “Title”.',
      'Adjustments that Lozenge lacks were left empty: “Pop”.',
    ]);
  });

  test.each([
    [{ k: 51 }, [204, 204, 204]],
    [{ h: 1 / 3, s: 0.5, b: 0.8 }, [102, 204, 102]],
    [{ l: 0.5429, a: 80.8 / 127, b: 69.89 / 127 }, [255, 0, 0]],
  ])('a fill of %j has its colour', async (color, expected) => {
    const { pixels } = await open(psd([{ name: 'Fill', vectorFill: { type: 'color', color } }]));
    expect([...pixels.data.subarray(0, 3)]).toEqual(expected);
  });

  test('a PSD that is cut short is refused', async () => {
    const path = psd([{ name: 'Only', imageData }]);
    writeFileSync(path, readFileSync(path).subarray(0, 500));
    await expect(open(path)).rejects.toThrow(`Cannot open ${path}: the file is truncated`);
  });

  test.each([
    ['a layer outside the archive', () => ora('<layer src="../in.png"/>'), '../in.png is missing'],
    [
      'an entry outside the archive',
      () => ora('', { '../in.png': strToU8('x') }),
      'a path outside itself',
    ],
    [
      'endless groups',
      () => ora('<stack>'.repeat(50) + '</stack>'.repeat(50)),
      'nested more than 32 deep',
    ],
    ['too many layers', () => ora('<stack/>'.repeat(1001)), 'more than 1000 layers'],
    [
      'one large entry in many layers',
      () => ora('<layer src="a"/>'.repeat(200), { a: new Uint8Array(4e6) }),
      'would unpack to more than 512 MB',
    ],
    [
      'a stack that is no XML',
      () => ora('', { 'stack.xml': strToU8('nothing') }),
      'describes no image',
    ],
  ])('an OpenRaster file with %s is refused', async (_, make, reason) => {
    await expect(readInputInfo(make())).rejects.toThrow(reason);
  });
});

async function decode(png) {
  const { data, info } = await sharp(png, { ignoreIcc: true })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, format: 'u8', data };
}

describe.skipIf(!hasSharedImages)('files from other programs', () => {
  const files = ['psd', 'ora'].flatMap((kind) =>
    hasSharedImages ? readdirSync(join(sharedImages, kind)).map((name) => [name, kind]) : [],
  );

  test.each(files)('%s looks like its own merged picture', async (name, kind) => {
    const path = join(sharedImages, kind, name);
    const [{ pixels }, { width, height }] = [await open(path), await readInputInfo(path)];
    expect(pixels).toMatchObject({ width, height });
    const png = kind === 'ora' && unzipSync(readFileSync(path))['mergedimage.png'];
    const merged = kind === 'psd' ? loadPsd(path).imageData : png && (await decode(png));
    // MyPaint's files have no merged picture, or one of the top left corner alone.
    if (!merged) return;
    const shown = samplePixels(pixels, rectOf(merged), 1);
    expect(meanError(shown, merged)).toBeLessThan(1);
  });
});

test
  .skipIf(!hasSharedImages)
  .each([
    'ag-read_blend-mode',
    'ag-read-write_gradient-mode',
    'pt-layer_comps',
    'pt-blend-modes_vivid-light',
    'pt-colormodes_4x4_8bit_rgba',
    'pt-mask-density-vectormask',
  ])('the effects, fills and modes of %s look like Photoshop’s', async (name) => {
  const path = join(sharedImages, 'psd-features', `${name}.psd`);
  expect(meanError((await open(path)).pixels, loadPsd(path).imageData)).toBeLessThan(0.3);
});

// Krita's first start is too slow for every run.
const withKrita = Boolean(process.env.LOZENGE_TEST_KRITA);

test.skipIf(!withKrita)('Krita composites our OpenRaster layers as we do', async () => {
  const rows = [
    ...LAYER_BLEND_MODES.filter(
      (blend) => blend === 'exclusion' || toCompositeOp(blend).startsWith('svg:'),
    ).map((blend) => (top) => top({ blend, opacity: 0.8 })),
    (top) => top({ visible: false }),
    (top) => masked(top()),
    (top) => group([top({ blend: 'multiply' })]),
    (top) => group([top({ blend: 'multiply' })], { passThrough: false, opacity: 0.6 }),
  ];
  const layers = rows.flatMap((make, row) => [
    image('solid', -3, row * 20),
    make((more = {}) => image('wide', 4, row * 20 + 4, more)),
  ]);
  const canvas = { x: -2, y: 1, width: 26, height: rows.length * 20 };
  const { path, before } = await roundTrip('ora', { ...documentOf(layers, canvas), depth: 'u16' });
  const flat = join(folder, 'krita.png');
  const command = ['-a', 'timeout', '100', 'krita', '--export', '--export-filename', flat, path];
  execFileSync('xvfb-run', command, {
    env: { PATH: process.env.PATH, HOME: folder },
    stdio: 'ignore',
  });
  // Krita composites OpenRaster at 8 bits.
  const ours = {
    ...before,
    format: 'u8',
    data: Uint8Array.from(before.data, (value) => Math.round(value / 257)),
  };
  expectPixels(await decode(readFileSync(flat)), ours, { tolerance: 3, visibleFrom: 0.1 });
});
