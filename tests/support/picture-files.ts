import { readFile } from 'node:fs/promises';
import sharp from 'sharp';

// Its cache holds files open, and then Windows cannot delete them.
sharp.cache(false);

/** Writes 8-bit pixels in the format of the path's extension, and returns the path. */
export async function writePicture(path, { width, height, data }) {
  await sharp(data, { raw: { width, height, channels: 4 } }).toFile(path);
  return path;
}

/** A file's first frame as 8-bit RGBA, decoded without the product's own code. */
export async function readPicture(path) {
  // From bytes, because libvips would remember an earlier file of the same name.
  const image = sharp(await readFile(path)).ensureAlpha();
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, format: 'u8', data: new Uint8Array(data) };
}
