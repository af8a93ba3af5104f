import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { sharedImages } from '../../support/paths';
import { seededRandom } from '../../support/pictures';

const FOLDER = process.env.BENCH_PHOTOS || join(sharedImages, 'photos');
const TILE = { width: 1000, height: 750 };
const ACROSS = 4;
const DIFFERENT_PICTURES = 24;

/** The decoded photographs that are large enough to cut a tile from. */
export async function findPhotographs() {
  const names = existsSync(FOLDER) ? readdirSync(FOLDER).sort() : [];
  const photographs = [];
  for (const name of names.filter((name) => /\.(jpe?g|png)$/i.test(name))) {
    const { data, info } = await sharp(join(FOLDER, name))
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    if (info.width >= TILE.width && info.height >= TILE.height) photographs.push({ data, ...info });
  }
  return photographs;
}

function tiledJpeg(photographs, seed) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const [width, height] = [TILE.width * ACROSS, TILE.height * ACROSS];
  const pixels = Buffer.alloc(width * height * 3);
  for (let tile = 0; tile < ACROSS ** 2; tile++) {
    const photograph = photographs[(seed + tile) % photographs.length];
    const left = below(photograph.width - TILE.width);
    const top = below(photograph.height - TILE.height);
    const [x, y] = [(tile % ACROSS) * TILE.width, Math.floor(tile / ACROSS) * TILE.height];
    for (let row = 0; row < TILE.height; row++) {
      const from = ((top + row) * photograph.width + left) * 3;
      photograph.data.copy(pixels, ((y + row) * width + x) * 3, from, from + TILE.width * 3);
    }
  }
  return sharp(pixels, { raw: { width, height, channels: 3 } })
    .jpeg({ quality: 90 })
    .toBuffer();
}

/** Writes 0.jpg, 1.jpg… of 4000 × 3000, no two with the same bytes. Returns their mean size. */
export async function writeTiledJpegs(photographs, folder, count) {
  const pictures = [];
  let bytes = 0;
  for (let index = 0; index < count; index++) {
    const seed = index % DIFFERENT_PICTURES;
    const jpeg = (pictures[seed] ??= await tiledJpeg(photographs, seed));
    // A comment makes every file different, so that none is served from a cache.
    const text = Buffer.from(String(index));
    const comment = Buffer.of(0xff, 0xfe, 0, text.length + 2, ...text);
    const file = Buffer.concat([jpeg.subarray(0, 2), comment, jpeg.subarray(2)]);
    // Otherwise the first run would wait for these to reach the disk.
    writeFileSync(join(folder, `${index}.jpg`), file, { flush: true });
    bytes += file.length;
  }
  return bytes / count;
}
