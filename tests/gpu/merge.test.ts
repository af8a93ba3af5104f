import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { namesIn } from '../support/cli';
import { fileOf, newPath, toSharp } from '../support/codecs';
import { merged } from '../support/jobs';
import { temporaryFolder } from '../support/paths';
import { drawnPages, extractedImages, hasPoppler, pageSizes } from '../support/pdf';
import { pdfImages, pdfInfo, sameBytes, textPdf } from '../support/pdf';
import { readPicture } from '../support/picture-files';
import { randomPixels } from '../support/pictures';

const [RED, GREEN, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];
const pixelAt = ({ width, data }, x, y) => [...data.subarray((y * width + x) * 4).subarray(0, 4)];

const folder = temporaryFolder();
async function flat(name, [r, g, b], width, height, { density = 72, taken } = {}) {
  const path = join(folder, name);
  const exif = taken && { IFD2: { DateTimeOriginal: `2024:05:${taken} 10:00:00` } };
  await sharp({ create: { width, height, channels: 3, background: { r, g, b } } })
    .withMetadata({ density, ...(exif && { exif }) })
    .toFile(path);
  return path;
}
const wide = await flat('p1.png', RED, 40, 20, { taken: 20 });
const tall = await flat('p2.jpg', GREEN, 24, 48, { density: 144, taken: 30 });
const square = await flat('p10.png', BLUE, 30, 30, { taken: 10 });
writeFileSync(join(folder, 'notes.txt'), 'No picture.');
copyFileSync(textPdf(), join(folder, 'invoice.pdf'));

async function pagesIn(path) {
  const { pages = 1 } = await sharp(path).metadata();
  const page = async (index) => fileOf(await sharp(path, { page: index }).png().toBuffer(), 'png');
  return Promise.all(Array.from({ length: pages }, (_, index) => page(index).then(readPicture)));
}

describe.runIf(hasPoppler)('a merged PDF', () => {
  test('has a page for each picture of a folder, at its own size, and JPEGs as they are', async () => {
    const options = { title: 'From {name}', creator: 'Ann', copyright: '© Ann' };
    const { path, notices } = await merged([folder], newPath('pdf'), options);
    expect(notices[0]).toBe('Passed over 1 PDF among the pictures.');
    expect(pageSizes(path).flat()).toEqual([40, 20, 12, 24, 30, 30]);
    expect(sameBytes(extractedImages(path)[1], tall)).toBe(true);
    expect(pdfInfo(path)).toMatchObject({ Title: 'From p1', Author: 'Ann' });
  });

  test.each([
    [undefined, [24, 30, 40, 24]],
    ['name', [40, 24, 24, 30]],
    ['taken', [30, 40, 24, 24]],
  ])('follows the order %s', async (sort, widths) => {
    const { path } = await merged([tall, square, wide, tall], newPath('pdf'), { sort });
    expect(pdfImages(path).map(({ width }) => width)).toEqual(widths);
  });

  test('fits in the bytes that are allowed, as a whole', async () => {
    const noise = toSharp(randomPixels(64, 64, 'u8', { opaque: true }));
    const page = fileOf(await noise.png().toBuffer(), 'png');
    const { path, notices } = await merged([page, page], newPath('pdf'), { maxBytes: 5000 });
    expect(readFileSync(path).length).toBeLessThanOrEqual(5000);
    expect(readFileSync(path).length).toBeGreaterThan(4500);
    expect(notices).toEqual([expect.stringContaining('The quality was lowered')]);
  });

  test('of contact sheets has as many pages as they need', async () => {
    const inputs = [wide, textPdf(2), square];
    const { path } = await merged(inputs, newPath('pdf'), { grid: '1x3', dpi: 36 });
    expect(pageSizes(path).flat()).toEqual([595, 842, 595, 842]);
    const [first, second] = await Promise.all(drawnPages(path, 36).map(readPicture));
    const isNear = (pixel, color) => pixel.every((value, at) => Math.abs(value - color[at]) < 9);
    expect(isNear(pixelAt(first, 149, 70), RED)).toBe(true);
    expect(isNear(pixelAt(second, 149, 70), BLUE)).toBe(true);
    expect(pixelAt(second, 149, 210)).toEqual(WHITE);
  });
});

test('a merged TIFF has every page of every input, edited, with its own resolution', async () => {
  const operations = [{ op: 'rotate', angle: 90 }];
  const first = await merged([wide, tall], newPath('tif'), { operations });
  const { path } = await merged([first.path, square], newPath('tif'));
  const pages = await pagesIn(path);
  expect(pages.flatMap(({ width, height }) => [width, height])).toEqual([20, 40, 48, 24, 30, 30]);
  expect([pixelAt(pages[0], 3, 3), pixelAt(pages[2], 3, 3)]).toEqual([RED, BLUE]);
  expect((await sharp(path, { page: 1 }).metadata()).density).toBe(144);
});

test.each(['gif', 'webp'])(
  'a merged %s has the first size, and each input’s timing',
  async (kind) => {
    const first = await merged([wide, square], newPath(kind), { fps: 2, lossless: true });
    expect(first.notices).toEqual([
      `${square}: It was scaled to fit the first frame’s 40 × 20 pixels.`,
    ]);
    const { path } = await merged([first.path, wide], newPath(kind), { lossless: true });
    expect(await sharp(path).metadata()).toMatchObject({ delay: [500, 500, 40], loop: 0 });
    const frames = await pagesIn(path);
    expect(frames.map((frame) => pixelAt(frame, 20, 10))).toEqual([RED, BLUE, RED]);
    expect(pixelAt(frames[1], 2, 10)[3]).toBe(0);
  },
);

describe('a contact sheet', () => {
  /** The leftmost and the rightmost ink in the first row, which has no other grey. */
  function captionSpan(sheet) {
    const inked = [];
    for (let x = 0; x < sheet.width; x++)
      for (let y = 300; y < 440; y++)
        if (Math.max(...pixelAt(sheet, x, y).slice(0, 3)) < 128) inked.push(x);
    return [inked[0], inked.at(-1)];
  }

  test('holds all in one picture, in reading order, each with its name', async () => {
    const sheet = await readPicture((await merged([wide, tall, square], newPath('png'))).path);
    const centres = [212, 645].flatMap((y) => [212, 612].map((x) => pixelAt(sheet, x, y)));
    expect([centres[0], centres[2], centres[3]]).toEqual([RED, BLUE, WHITE]);
    expect(centres[1][1]).toBeGreaterThan(250);
    const [left, right] = captionSpan(sheet);
    expect([left > 150, left < 200, right > 625, right < 675]).toEqual([true, true, true, true]);
  });

  test('keeps a long caption from a spreadsheet within its cell, and numbers its files', async () => {
    const data = fileOf(`file;title\np1.png;${'A long {name} '.repeat(20)}\np10.png;\n`, 'csv');
    const to = temporaryFolder();
    const options = { grid: '1x1', data, caption: '{data.title|}' };
    const { paths } = await merged([wide, square], join(to, 'sheet.png'), options);
    expect(namesIn(to)).toEqual(['sheet-0001.png', 'sheet-0002.png']);
    const [[left, right], blank] = (await Promise.all(paths.map(readPicture))).map(captionSpan);
    expect([left >= 24, left < 70, right > 350, right <= 400]).toEqual([true, true, true, true]);
    expect(blank).toEqual([undefined, undefined]);
  });
});

describe('a merge that cannot be done', () => {
  const whole = readFileSync(wide);
  test.each([
    ['pdf', join(folder, 'notes.txt')],
    ['gif', join(folder, 'missing.png')],
    ['tif', fileOf(Buffer.from(whole).fill(7, whole.length - 40, whole.length - 20), 'png')],
  ])('into %s names the input, and leaves the old file', async (kind, bad) => {
    const to = temporaryFolder();
    const path = join(to, `old.${kind}`);
    writeFileSync(path, 'Old.');
    await expect(merged([wide, bad], path)).rejects.toThrow(bad);
    expect([namesIn(to), readFileSync(path, 'utf8')]).toEqual([[`old.${kind}`], 'Old.']);
  });

  test('leaves nothing when it is cancelled', async () => {
    const [to, stop] = [temporaryFolder(), new AbortController()];
    const controls = { signal: stop.signal, onProgress: () => stop.abort() };
    await expect(merged([wide, tall], join(to, 'a.pdf'), controls)).rejects.toThrow();
    expect(namesIn(to)).toEqual([]);
  });

  test('writes over neither an input nor a PDF’s text', async () => {
    const from = join(temporaryFolder(), 'in');
    mkdirSync(from);
    copyFileSync(wide, join(from, 'a.png'));
    const path = join(from, 'all.tif');
    await merged([from], path);
    await expect(merged([from], path)).rejects.toThrow('is one of the inputs');
    await merged([from], path, { ifExists: 'overwrite' });
    expect(await pagesIn(path)).toHaveLength(1);
    await expect(merged([from], textPdf())).rejects.toThrow('The original has text');
    await expect(merged([temporaryFolder()], path)).rejects.toThrow('There are no pictures');
  });
});
