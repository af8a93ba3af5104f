import { readFileSync, statSync } from 'node:fs';
import { Converter } from '@main/jobs/converter';
import { recipeNamed } from '@main/jobs/given-recipe';
import { openInput } from '@main/jobs/open/input';
import { replacedInput } from '@main/jobs/replaced-file';
import { GpuEngine } from '@main/system/gpu/gpu-engine';
import { joinRecipes, recipeOf } from '@shared/files/recipe/recipe';
import { describe, expect, test } from 'vitest';
import { decode, exiftool, fileOf, newPath, run, shared, toSharp } from '../../support/codecs';
import { hasExiftool, hasMagick, hasVips, meanDifference } from '../../support/codecs';
import { engine, render } from '../../support/gpu';
import { hasSharedImages } from '../../support/paths';
import { drawPixels, expectPixels, seededRandom } from '../../support/pictures';

const converter = new Converter(new GpuEngine(engine, () => undefined));
const FLIP = [{ op: 'flip', values: {} }];
const TAGS = {
  IFD0: { Copyright: 'Harbour Prints' },
  IFD3: { GPSLatitude: '51/1 30/1 0/1', GPSLatitudeRef: 'N' },
};

async function write(source, extension, options = {}, operations = [], path = newPath(extension)) {
  const input = await openInput(source);
  const replaces = path === source ? replacedInput(input) : undefined;
  const output = { path, overwrite: true, operations, options, replaces };
  const { notices } = await converter.write(input, output).finally(() => input.close());
  return { path, codes: notices.map(({ code }) => code), bytes: statSync(path).size };
}

function photo(width = 120, height = 80) {
  const random = seededRandom(2);
  const wave = (value) => 110 + 80 * Math.sin(value / 9) + 30 * random();
  const color = (x, y) => [wave(x), wave(y), wave(x + y), 255];
  return toSharp(drawPixels(width, height, 'u8', color)).removeAlpha();
}

const stripes = (width, height) =>
  toSharp(
    drawPixels(width, height, 'u8', (x) => (x % 16 < 8 ? [200, 0, 0, 255] : [0, 0, 200, 255])),
  );
const saved = async (image, extension) => fileOf(await image.toBuffer(), extension);
const sizesIn = (path) => run('identify', '-format', '%wx%h ', path).toString().trim();

describe.skipIf(!hasMagick)('an icon', () => {
  test.each([
    [300, 150, undefined, '256x256 48x48 32x32 16x16'],
    [40, 40, undefined, '40x40 32x32 16x16'],
    [40, 20, undefined, '40x20'],
    [40, 20, [16, 24, 16], '24x24 16x16'],
  ])('of %d × %d with the sizes %j has %s', async (width, height, iconSizes, sizes) => {
    const { path, codes } = await write(await saved(stripes(width, height).png(), 'png'), 'ico', {
      iconSizes,
      metadata: 'strip',
    });
    expect([sizesIn(path), codes]).toEqual([sizes, []]);
  });

  test('keeps to one size if it had one, unless more are asked for', async () => {
    const { path } = await write(await saved(stripes(32, 32).png(), 'png'), 'ico', {
      iconSizes: [32],
    });
    expect(sizesIn((await write(path, 'ico', {}, FLIP)).path)).toBe('32x32');
    const more = await write(path, 'ico', { iconSizes: [16, 64] }, [], path);
    expect([sizesIn(path), more.codes]).toEqual(['64x64 16x16', ['quality-reduced']]);
  });
});

describe('a file that is never larger', () => {
  const options = { neverLarger: true };

  test('is as usual where that is small enough', async () => {
    const source = await saved(photo().jpeg({ quality: 95 }), 'jpg');
    const [limited, usual] = [
      await write(source, 'jpg', { ...options, quality: 60 }),
      await write(source, 'jpg', { quality: 60 }),
    ];
    expect([readFileSync(limited.path), limited.codes]).toEqual([readFileSync(usual.path), []]);
  });

  test.each([
    ['jpg', (image) => image.jpeg({ quality: 40 }), { quality: 90 }],
    ['png', (image) => image.png({ palette: true, colours: 16 }), { palette: false }],
    ['webp', (image) => image.webp({ quality: 30 }), { quality: 90 }],
  ])(
    'has the pixels of an unedited .%s, and not what is to be stripped',
    async (extension, save, asked) => {
      const source = await saved(save(photo().withExif(TAGS)), extension);
      for (const metadata of ['strip', undefined]) {
        const { path, bytes, codes } = await write(source, extension, {
          ...options,
          ...asked,
          metadata,
        });
        expect(bytes).toBeLessThanOrEqual(statSync(source).size);
        expect(codes).toContain('source-kept');
        const result = await decode(path);
        expectPixels(result.pixels, (await decode(source)).pixels);
        expect(result.info.hasLocation).toBe(false);
        expect(readFileSync(path).includes('Harbour Prints')).toBe(metadata !== 'strip');
      }
    },
  );

  test.each([
    ['jpg', 'jpg', 'quality-reduced', () => photo().jpeg({ quality: 50 })],
    ['jpg', 'webp', 'quality-reduced', () => photo().jpeg({ quality: 50 })],
    ['png', 'webp', 'option-ignored', () => stripes(120, 80).png({ palette: true })],
  ])('has its edits, from .%s to .%s', async (from, to, code, image) => {
    const source = await saved(image(), from);
    const { path, bytes, codes } = await write(source, to, { ...options, quality: 95 }, FLIP);
    expect(bytes).toBeLessThanOrEqual(statSync(source).size);
    expect(codes).toEqual([code]);
    const flipped = await render((await decode(source)).pixels, [{ op: 'flip' }]);
    expect(meanDifference((await decode(path)).pixels, flipped)).toBeLessThan(6);
  });

  test.skipIf(!hasSharedImages)('keeps a PNG’s gamma, which a profile would outweigh', async () => {
    const source = shared('pngsuite/basn0g04.png');
    const { path } = await write(source, 'png', { ...options, metadata: 'strip' });
    expect(readFileSync(path)).toEqual(readFileSync(source));
  });

  test('is not written if nothing fits', async () => {
    const [source, path] = [await saved(photo().jpeg({ quality: 30 }), 'jpg'), newPath('bmp')];
    await expect(write(source, 'bmp', options, [], path)).rejects.toMatchObject({
      code: 'size-not-reached',
    });
    expect(statSync(path, { throwIfNoEntry: false })).toBeUndefined();
  });
});

test.skipIf(!hasVips || !hasMagick || !hasExiftool)('the assets of a website', async () => {
  const camera = photo(1000, 200).withExif(TAGS).withIccProfile('p3').jpeg({ quality: 45 });
  const source = await saved(camera, 'jpg');
  const framed = recipeOf([{ op: 'pad', values: { margin: 20, color: 'white' } }]);
  const { operations, outputs } = joinRecipes(await recipeNamed('web-sizes'), framed);
  const paths = [];
  for (const output of outputs) {
    const options = { ...output.options, neverLarger: true };
    const { path, bytes } = await write(source, 'webp', options, [
      ...operations,
      ...output.operations,
    ]);
    expect(bytes).toBeLessThanOrEqual(statSync(source).size);
    paths.push(path);
  }
  const header = (path, field) => Number(run('vipsheader', '-f', field, path));
  expect(paths.map((path) => [header(path, 'width'), header(path, 'height')])).toEqual([
    [1040, 240],
    [1000, 232],
    [360, 104],
  ]);
  for (const tags of exiftool(...paths)) {
    expect(tags['File:MIMEType']).toBe('image/webp');
    expect(Object.keys(tags).filter((name) => /GPS/.test(name))).toEqual([]);
    expect(tags['ICC_Profile:ProfileDescription'] ?? 'sRGB').toMatch(/sRGB/);
  }

  const logo =
    '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="200"><rect width="400" height="200" fill="#d8362a"/></svg>';
  const { path: icon } = await write(fileOf(logo, 'svg'), 'ico');
  expect(exiftool(icon)[0]['File:ImageCount']).toBe(4);
  for (const [index, side] of [256, 48, 32, 16].entries()) {
    const pixels = run('convert', `${icon}[${index}]`, '-depth', '8', 'rgba:-');
    const at = (y) => [...pixels.subarray(4 * (y * side + side / 2)).subarray(0, 4)];
    expect([pixels.length, at(0)[3], at(side / 2)]).toEqual([
      4 * side * side,
      0,
      [216, 54, 42, 255],
    ]);
  }
});
