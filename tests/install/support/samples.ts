import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readableExtensions } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { run } from '../../support/codecs';
import { dngFile } from '../../support/dng';

const LOSSLESS = ['heic', 'jxl'];
const OTHERS = ['png', 'jpg', 'webp', 'avif', 'tif', 'gif', 'hdr'];

/** Writes `a.EXTENSION` in the formats that need no help from Lozenge. */
export function writeSamples(folder, picture) {
  mkdirSync(folder);
  for (const extension of [...LOSSLESS, ...OTHERS]) {
    const options = LOSSLESS.includes(extension) ? '[lossless]' : '';
    run('vips', 'copy', picture, join(folder, `a.${extension}${options}`));
  }
  // Even a lossless HEIC has less colour detail than its source.
  run('vips', 'copy', join(folder, 'a.heic'), join(folder, 'heic.png'));
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';
  writeFileSync(join(folder, 'a.svg'), drawing);
  writeFileSync(join(folder, 'a.dng'), dngFile({ width: 48, height: 32, scene: () => 0.18 }));
}

/** Copies each format's sample under each of its extensions, and returns the paths. */
export function underEveryExtension(folder) {
  return Object.values(FORMATS).flatMap((format) => {
    if (format.document) return [];
    const extensions = readableExtensions(format);
    const bytes = readFileSync(join(folder, `a.${extensions[0]}`));
    return extensions.map((extension) => {
      const path = join(folder, `b.${extension}`);
      writeFileSync(path, extension === 'svgz' ? gzipSync(bytes) : bytes);
      return path;
    });
  });
}
