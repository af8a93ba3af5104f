import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readImageInfo } from '@main/formats';
import { LossError } from '@shared/files/output/losses';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { namesIn, writePictures } from '../../support/cli';
import {
  decode,
  exiftool,
  fileOf,
  hasExiftool,
  meanDifference,
  newPath,
} from '../../support/codecs';
import { onDisk, run, toSharp } from '../../support/codecs';
import { applied, batched } from '../../support/jobs';
import { temporaryFolder } from '../../support/paths';
import { drawnPages, extractedImages, hasPoppler, hasQpdf, pageSizes } from '../../support/pdf';
import { pdfImages, pdfInfo, sameBytes, textPdf } from '../../support/pdf';
import { readPicture } from '../../support/picture-files';
import { drawPixels, expectPixels, randomPixels } from '../../support/pictures';

const corners = drawPixels(64, 32, 'u8', (x, y) => [x < 32 ? 230 : 20, y < 16 ? 230 : 20, 90, 255]);
const noise = randomPixels(37, 23, 'u8', { opaque: true });
const flip = [{ op: 'flip', values: {} }];

async function saved(pixels, extension, metadata = {}) {
  const image = toSharp(pixels)
    .removeAlpha()
    .withMetadata({ density: 72, ...metadata });
  return fileOf(await image.toFormat(extension).toBuffer(), extension);
}
const toPdf = (input, options) => applied(input, newPath('pdf'), options);
const pixelAt = ({ width, data }, x, y) => [...data.slice((y * width + x) * 4).slice(0, 4)];

describe.runIf(hasPoppler && hasExiftool)('a PDF that is written', () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8])('has a JPEG as it is, upright (%i)', async (orientation) => {
    const jpeg = await saved(corners, 'jpeg', { orientation });
    const { path, notices } = await toPdf(jpeg);
    expect(notices).toEqual([]);
    expect(sameBytes(extractedImages(path)[0], jpeg)).toBe(true);
    const upright = await readPicture(fileOf(await sharp(jpeg).rotate().png().toBuffer(), 'png'));
    const drawn = await readPicture(drawnPages(path)[0]);
    expect([drawn.width, drawn.height]).toEqual([upright.width, upright.height]);
    expect(meanDifference(drawn, upright)).toBeLessThan(4);
  });

  test('has a JPEG with the end marker that it lacked, and a drawing without loss', async () => {
    const whole = await saved(corners, 'jpeg');
    const { path } = await toPdf(fileOf(readFileSync(whole).subarray(0, -2), 'jpg'));
    expect(sameBytes(extractedImages(path)[0], whole)).toBe(true);
    const drawing = fileOf('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', 'svg');
    expect(pdfImages((await toPdf(drawing)).path)).toMatchObject([{ coding: 'image' }]);
  });

  test('has no location unless asked, and the credits', async () => {
    const jpeg = await saved(corners, 'jpeg');
    const tags = ['-GPSLatitude=48.5', '-XMP:City=Paris', '-Artist=Zoë (Z)', '-Copyright=© Zoë'];
    run('exiftool', '-overwrite_original', ...tags, jpeg);
    const { path } = await toPdf(jpeg, { title: 'Proofs) \\ 東京' });
    const [inner] = extractedImages(path);
    expect(JSON.stringify(exiftool(inner))).not.toMatch(/GPSLat|Paris/);
    expect(readFileSync(path).includes('Paris')).toBe(false);
    expectPixels(await readPicture(inner), await readPicture(jpeg));
    expect(pdfInfo(path)).toMatchObject({ Title: 'Proofs) \\ 東京', Author: 'Zoë (Z)' });
    expect(exiftool(path)[0]).toMatchObject({ 'XMP:Rights': '© Zoë', 'XMP:Creator': 'Zoë (Z)' });
    const back = await applied(path, newPath('jpg'));
    expect(exiftool(back.path)[0]).toMatchObject({ 'XMP:Rights': '© Zoë' });
    const kept = await toPdf(jpeg, { metadata: 'keep' });
    expect(sameBytes(extractedImages(kept.path)[0], jpeg)).toBe(true);
  });

  test.each([
    [{}, [32, 16]],
    [{ metadata: 'strip' }, [32, 16]],
    [{ page: 'a4' }, [842, 595]],
    [{ page: 'letter-portrait' }, [612, 792]],
    [{ page: '10x15cm' }, [283, 425]],
  ])('with %j has pages of %j points', async (options, size) => {
    const { path } = await toPdf(await saved(corners, 'png', { density: 144 }), options);
    expect(pageSizes(path)).toEqual([size]);
  });

  test('is lossless as its source is, and is read again pixel for pixel', async () => {
    const { path } = await toPdf(await saved(noise, 'png', { density: 203 }));
    expectPixels(await readPicture(extractedImages(path)[0]), noise);
    if (hasQpdf) run('qpdf', '--check', path);
    const again = await decode(path);
    expect(again.info.resolution).toEqual({ x: 203, y: 203 });
    expectPixels(again.pixels, noise);
    const edited = await toPdf(await saved(corners, 'jpeg'), { operations: flip });
    expect(pdfImages(edited.path)).toMatchObject([{ coding: 'jpeg', color: 'icc' }]);
  });

  test('has one bit a pixel in Group 4, and keeps that', async () => {
    const { path } = await toPdf(await saved(corners, 'png'), { depth: 1 });
    const expected = drawPixels(64, 32, 'u8', (_, y) => [...Array(3).fill(y < 16 ? 255 : 0), 255]);
    expectPixels(await readPicture(extractedImages(path)[0]), expected);
    expectPixels((await decode(path)).pixels, expected);
    for (const one of [path, (await toPdf(path, { operations: flip })).path])
      expect(pdfImages(one)).toMatchObject([{ coding: 'ccitt', bits: 1, color: 'gray' }]);
  });
});

describe('a PDF that is read', () => {
  test('has its pages as frames, on white, at the chosen resolution', async () => {
    expect(await readImageInfo(textPdf(3))).toMatchObject({ width: 600, height: 300, frames: 3 });
    const turned = textPdf(2, { page: '/Rotate 90' });
    const { pages, notices } = await decode(turned, { pdfDpi: 144 });
    expect(notices).toEqual([]);
    expect(pages[1]).toMatchObject({ width: 144, height: 288 });
    expect(pixelAt(pages[1], 5, 5)).toEqual([0, 0, 255, 255]);
    expect(pixelAt(pages[1], 140, 5)).toEqual([255, 255, 255, 255]);
    expectPixels((await onDisk(() => decode(turned, { pdfDpi: 144 }))).pixels, pages[0]);
    if (!hasPoppler) return;
    expect(meanDifference(pages[0], await readPicture(drawnPages(turned, 144)[0]))).toBeLessThan(3);
  });

  test('shows what was typed into a form', async () => {
    // The field looks like the page's own content, 30 points further up.
    const field =
      '/Subtype /Widget /FT /Tx /T (a) /V (b) /F 4 /Rect [0 30 144 102] /AP << /N 3 0 R >>';
    const { pixels } = await decode(textPdf(1, { page: `/Annots [<< ${field} >>]` }), {
      pdfDpi: 72,
    });
    expect(pixelAt(pixels, 5, 30)).toEqual([0, 0, 255, 255]);
  });

  test.each([
    ['cut short', () => fileOf(readFileSync(textPdf()).subarray(0, 300), 'pdf'), /truncated/],
    ['without pages', () => fileOf('%PDF-1.4\nnothing\n%%EOF\n', 'pdf'), /damaged/],
    ['too large', () => textPdf(1, { box: '0 0 14400 14400' }), /too large.*lower PDF resolution/],
    ['too long', () => textPdf(10_001), /10,001 pages, and the limit is 10,000/],
  ])('is refused if it is %s', (_, make, message) =>
    expect(decode(make())).rejects.toThrow(message),
  );

  test.runIf(hasQpdf)('is refused if it needs a password', async () => {
    const path = newPath('pdf');
    run('qpdf', '--encrypt', 'user', 'owner', '256', '--', textPdf(), path);
    await expect(decode(path)).rejects.toThrow('it is encrypted, and needs a password');
    await expect(applied(await saved(corners, 'png'), path)).rejects.toThrow('may have text');
  });

  test('keeps its text, unless the user insists', async () => {
    const [path, before, picture] = [textPdf(), textPdf(), await saved(corners, 'png')];
    const inPlace = { operations: flip, ifExists: 'overwrite', read: { pdfDpi: 36 } };
    await expect(applied(path, path, inPlace)).rejects.toThrow(LossError);
    await expect(applied(picture, path)).rejects.toThrow('The original has text');
    expect(sameBytes(path, before)).toBe(true);
    await applied(picture, path, { allowLoss: true });
    expect((await applied(path, path, inPlace)).notices).toEqual([]);
  });
});

describe('a batch', () => {
  const read = { pdfDpi: 36 };
  async function folderWithPdf() {
    const folder = temporaryFolder();
    await writePictures(folder, ['a.png', 'bill.jpg', 'bill-0002.png']);
    copyFileSync(textPdf(2), join(folder, 'bill.pdf'));
    return folder;
  }

  test('passes over a PDF among photos, and never writes over its text', async () => {
    const folder = await folderWithPdf();
    for (const ifExists of ['overwrite', 'update', 'auto']) {
      const report = await batched(
        [folder],
        folder,
        { outputs: [{ format: 'pdf' }] },
        { ifExists },
      );
      expect(report.files.map(({ input }) => input)).not.toContain(join(folder, 'bill.pdf'));
      expect(report.notices).toMatchObject([{ code: 'documents-passed-over' }]);
    }
    const recipe = { outputs: [{ format: 'pdf' }] };
    const other = await batched([join(folder, 'bill.jpg')], folder, recipe, {
      ifExists: 'overwrite',
    });
    expect(other.files).toMatchObject([{ status: 'failed', code: 'would-lose' }]);
    expect(sameBytes(join(folder, 'bill.pdf'), textPdf(2))).toBe(true);
  });

  test('gives each page a file, with the same names in shards, and only once', async () => {
    const folder = await folderWithPdf();
    const [whole, split] = [temporaryFolder(), temporaryFolder()];
    await applied(textPdf(3), join(folder, 'fax.tif'), { read });
    const into = (to, settings) =>
      batched([folder], to, { ...read, outputs: [{ format: 'jpg' }] }, { pdfs: true, ...settings });
    const planned = await into(whole, { dryRun: true });
    expect(await into(whole)).toMatchObject({ done: 5, failed: 0 });
    expect(namesIn(whole)).toHaveLength(8);
    expect(namesIn(whole)).toEqual(expect.arrayContaining(['fax-0001.jpg', 'fax-0003.jpg']));
    expect(planned.files.flatMap(({ outputs }) => outputs).sort()).toEqual(
      namesIn(whole).map((name) => join(whole, name)),
    );
    for (const index of [2, 1]) await into(split, { shard: { index, count: 2 } });
    expect(namesIn(split)).toEqual(namesIn(whole));
    expect(await into(whole)).toMatchObject({ done: 0, skipped: 5 });
  });
});

test('apply gives each page a file, or on request only the first', async () => {
  const [folder, read] = [temporaryFolder(), { pdfDpi: 36 }];
  const path = join(folder, 'page.webp');
  await applied(textPdf(2), path, { read });
  expect(namesIn(folder)).toEqual(['page-0001.webp', 'page-0002.webp']);
  expect((await applied(textPdf(2), path, { read, ifExists: 'skip' })).paths).toEqual([]);
  const first = await applied(textPdf(2), newPath('png'), { read, numbered: false });
  expect(first).toMatchObject({ paths: [first.path], notices: [expect.stringMatching(/dropped/)] });
});
