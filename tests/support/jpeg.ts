import sharp from 'sharp';
import { createEngine } from './gpu';
import { drawPixels, seededRandom } from './pictures';

/** Takes every JPEG that it can, whatever its size and the adapter. */
export const codingEngine = createEngine({ codecPixels: 0 });

/** Tiny tiles and pages, and room for little. */
export const crampedCodingEngine = createEngine({
  codecPixels: 0,
  tileSize: 8,
  budget: 192 * 1024,
  sliceWork: 1,
});

/** Smooth colour, hard edges, a plain patch and noise, in shares that the seed decides. */
export function busyPixels(width, height, seed = 1) {
  const random = seededRandom(seed);
  const [noise, plainFrom, stripe] = [random() ** 2 * 255, random() * 2, 3 + random() * 20];
  return drawPixels(width, height, 'u8', (x, y) => {
    if (y / height > plainFrom) return [255, 255, 255, 255];
    const base = [(x * 255) / width, (y * 255) / height, (x + y) % stripe < 2 ? 255 : 0];
    const level = (value) => Math.max(0, Math.min(255, value + (random() - 0.5) * noise));
    return [...base.map((value) => Math.round(level(value))), 255];
  });
}

/** Upright RGBA, as libjpeg decodes it. */
export async function libjpegPixels(bytes) {
  const { data, info } = await sharp(bytes, { autoOrient: true, ignoreIcc: true, failOn: 'none' })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, format: 'u8', data };
}
