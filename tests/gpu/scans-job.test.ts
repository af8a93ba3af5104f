import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exiftool, hasExiftool, hasVips, newPath, run, shared } from '../support/codecs';
import { merged } from '../support/jobs';
import { hasSharedImages, temporaryFolder } from '../support/paths';
import { extractedImages, hasPoppler, pageSizes, pdfImages, pdfInfo } from '../support/pdf';
import { readPicture } from '../support/picture-files';

/** Two pages of lines that lean by 2°, on paper that darkens to the right, at 100 pixels an inch. */
function crookedPages() {
  const path = newPath('tif');
  const lines = Array.from(
    { length: 9 },
    (_, line) => `rectangle 30,${40 + line * 24} 270,${43 + line * 24}`,
  );
  const page = ['-size', '300x300', 'xc:white', '-fill', 'gray15', '-draw', lines.join(' ')];
  const shade = ['(', '-size', '300x300', 'gradient:gray45-white', '-rotate', '90', ')'];
  const crooked = ['-virtual-pixel', 'white', '-distort', 'SRT', '2'];
  const scan = [...page, ...crooked, ...shade, '-compose', 'multiply', '-composite'];
  run(
    'convert',
    ...scan,
    '(',
    '+clone',
    '-flip',
    ')',
    '-depth',
    '8',
    '-units',
    'PixelsPerInch',
    '-density',
    '100',
    path,
  );
  return path;
}

/** The share of ink in the left, the middle and the right third, by libvips. */
function inkAcross(path, { width, height }) {
  return [0, 1, 2].map((third) => {
    const part = newPath('v');
    run(
      'vips',
      'crop',
      path,
      part,
      ...[third * Math.floor(width / 3), 0, Math.floor(width / 3), height].map(String),
    );
    return 1 - Number(run('vips', 'avg', part)) / 255;
  });
}

async function inkedRows(path) {
  const { width, height, data } = await readPicture(path);
  const row = (y) => data.subarray(y * width * 4, (y + 1) * width * 4);
  return Array.from({ length: height }, (_, y) => row(y).includes(0)).filter(Boolean).length;
}

test.runIf(hasSharedImages && hasPoppler && hasVips && hasExiftool)(
  'a folder of scans becomes one clean, straight PDF at one bit a pixel',
  async () => {
    const folder = temporaryFolder();
    copyFileSync(shared('everyday/shaded-page.tif'), join(folder, 'scan 2.tif'));
    copyFileSync(crookedPages(), join(folder, 'scan 10.tif'));
    const options = { recipe: 'clean-scan', title: 'Letters', copyright: '© The archive' };
    const { path } = await merged([folder], join(folder, 'letters.pdf'), options);

    const stored = pdfImages(path);
    expect(stored).toMatchObject(Array(3).fill({ bits: 1, coding: 'ccitt', color: 'gray' }));
    const [source] = exiftool(shared('everyday/shaded-page.tif'));
    expect(stored.map(({ dpi }) => dpi)).toEqual([source['EXIF:XResolution'] ?? 72, 100, 100]);
    expect(pageSizes(path)[2]).toEqual([216, 216]);
    expect(pdfInfo(path)).toMatchObject({ Title: 'Letters', Pages: '3' });
    expect(exiftool(path)[0]).toMatchObject({ 'XMP:Rights': '© The archive', 'PDF:PageCount': 3 });

    const pages = extractedImages(path);
    // The shade has not become ink, and the text under it has not become paper.
    for (const index of [0, 1]) {
      for (const ink of inkAcross(pages[index], stored[index])) {
        expect(ink).toBeGreaterThan(0.01);
        expect(ink).toBeLessThan(0.2);
      }
    }
    // Nine straight lines have 36 rows, and would touch more than 100 as they leant.
    for (const page of pages.slice(1)) expect(await inkedRows(page)).toBeLessThan(56);
  },
);
