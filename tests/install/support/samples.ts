import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { READABLE_FORMATS } from '@shared/image/image-info';
import { run } from '../../../scripts/setup/programs';

const LOSSLESS = ['heic', 'jxl'];
const OTHERS = ['png', 'jpg', 'webp', 'avif', 'tif', 'gif', 'hdr'];

/** Writes `a.EXTENSION` in the formats that need no help from Lozenge. */
export function writeSamples(folder, picture) {
  mkdirSync(folder);
  for (const extension of [...LOSSLESS, ...OTHERS]) {
    const options = LOSSLESS.includes(extension) ? '[lossless]' : '';
    run('vips', ['copy', picture, join(folder, `a.${extension}${options}`)]);
  }
  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="4" height="4"/>';
  writeFileSync(join(folder, 'a.svg'), drawing);
}

/** Copies each format's sample under each of its extensions, and returns the paths. */
export function underEveryExtension(folder) {
  return Object.values(READABLE_FORMATS).flatMap(({ extensions }) => {
    const bytes = readFileSync(join(folder, `a.${extensions[0]}`));
    return extensions.map((extension) => {
      const path = join(folder, `b.${extension}`);
      writeFileSync(path, extension === 'svgz' ? gzipSync(bytes) : bytes);
      return path;
    });
  });
}
