import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readImageHeader } from '@main/formats';
import { AssetStore } from '@main/storage/asset-store';
import { writeSidecar } from '@main/storage/folder/sidecar';
import { setSteps } from '@shared/document/layer-edits';
import { uneditedDocument } from '@shared/files/folder/kept-document';
import { likenessOf } from '@shared/files/folder/likeness';
import sharp from 'sharp';
import { HARBOUR } from '../../scripts/docs/samples';
import { ascii, dngFile, sceneOf } from './dng';
import { stepOf } from './documents';
import { temporaryFolder } from './paths';

/** Gives a picture a sidecar. An edit's `file` is the name of one of `files`. */
export async function writeEdits(path, edits, files = {}) {
  const [store, assets] = [new AssetStore(temporaryFolder()), {}];
  const steps = [];
  for (const { file: name, ...edit } of edits) {
    const file = name && (await store.addBytes(name, Buffer.from(files[name])));
    if (file) assets[file] = { name };
    steps.push(stepOf({ ...edit, ...(file && { file }) }));
  }
  const { header, info } = await readImageHeader(path);
  const unedited = uneditedDocument({ name: 'picture', description: header });
  const listed = { ...unedited, assets: { ...unedited.assets, ...assets } };
  const document = setSteps(listed, 'original', steps);
  await writeSidecar(`${path}.lozenge-edits`, { document, original: likenessOf(info) }, store);
}

/** What an app test does in an open folder. */
export function folderOf({ page, dialogs, menu }) {
  const cells = page.getByRole('listbox', { name: /^(Pictures|Filmstrip)$/ }).getByRole('option');
  return {
    cell: (name) => cells.filter({ hasText: name }),
    /** Such as "a.jpg, 3 stars, edited". */
    labels: async () =>
      (await cells.allTextContents()).map((text) =>
        text.replace('Rejected', '').replace(/\s+,/, ',').trim(),
      ),
    async open(path) {
      await dialogs.open(path);
      await menu('file.openFolder');
      await cells.locator('img').first().waitFor();
    },
  };
}

/** In the first picture, as `[x, y]` of 240 × 160. */
export const BUOY = [206, 132];

const FRAMINGS = [
  '0 0 240 160',
  '0 14 150 100',
  '90 60 150 100',
  '60 10 180 120',
  '0 60 150 100',
  '120 10 120 80',
  '100 90 90 60',
  '10 20 75 50',
];

/**
 * Eight pictures of a harbour, a little dark, `scale` times 240 × 160. The first and the third are
 * RAW. The camera's counter went round after the sixth, so their names are not in the order of time.
 */
export async function writeShoot(folder, scale) {
  const [width, height] = [240 * scale, 160 * scale];
  const buoy = `<circle cx="${BUOY[0]}" cy="${BUOY[1]}" r="4" fill="#ff2a1a"/>`;
  mkdirSync(folder, { recursive: true });
  const names = [];
  for (const [index, framing] of FRAMINGS.entries()) {
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${framing}">
      ${HARBOUR}${index === 0 ? buoy : ''}<rect width="240" height="160" opacity=".22"/></svg>`;
    const picture = () => sharp(Buffer.from(svg));
    const taken = `2024:06:01 07:${10 + index}:00`;
    const isRaw = index === 0 || index === 2;
    const name = `IMG_${String((9994 + index) % 10000).padStart(4, '0')}.${isRaw ? 'dng' : 'jpg'}`;
    names.push(name);
    if (isRaw) {
      const light = sceneOf({ width, data: await picture().ensureAlpha().raw().toBuffer() });
      const scene = (x, y, color) => light(x, y, color) * 0.6;
      const exif = { 36867: ascii(taken) };
      writeFileSync(join(folder, name), dngFile({ width, height, scene, exif }));
    } else {
      const exif = { IFD0: { Make: 'Lozenge', Model: 'Test' }, IFD2: { DateTimeOriginal: taken } };
      await picture().withExif(exif).jpeg({ quality: 92 }).toFile(join(folder, name));
    }
  }
  return names;
}
