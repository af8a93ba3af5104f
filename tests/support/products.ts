import sharp from 'sharp';
import { seededRandom } from './pictures';

// Studio pictures, drawn on a canvas of 400 × 300.

const DEFINITIONS = `
  <linearGradient id="graded" x2="0" y2="1"><stop stop-color="#fff"/><stop offset="1" stop-color="#b9bcc4"/></linearGradient>
  <radialGradient id="vignette" r=".75"><stop offset=".2" stop-color="#f4f2ee"/><stop offset=".6" stop-color="#dcd9d2"/><stop offset="1" stop-color="#98958e"/></radialGradient>
  <linearGradient id="china"><stop stop-color="#d5d5d8"/><stop offset=".35" stop-color="#fdfdfd"/><stop offset="1" stop-color="#c4c4c9"/></linearGradient>
  <filter id="tight" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="3.5"/></filter>
  <filter id="soft" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation="7"/></filter>`;

export const wall = (fill) => `<rect width="400" height="300" fill="${fill}"/>`;
export const box = (fill, x = 130, y = 70, width = 140, height = 160) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" fill="${fill}"/>`;
export const disc = (fill, x = 200, y = 150, radius = 70) =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
export const mug = (fill, handle = fill) =>
  `<ellipse cx="258" cy="150" rx="38" ry="42" fill="none" stroke="${handle}" stroke-width="14"/><rect x="120" y="75" width="130" height="150" rx="12" fill="${fill}"/>`;
export const SHADOW =
  '<ellipse cx="215" cy="228" rx="105" ry="18" opacity=".35" filter="url(#soft)"/>';

function drawn(shapes, scale) {
  const size = `width="${400 * scale}" height="${300 * scale}" viewBox="0 0 400 300"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${DEFINITIONS}${shapes}</svg>`;
  return sharp(Buffer.from(svg)).ensureAlpha();
}

async function pixelsOf(image) {
  const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, format: 'u8', data: new Uint8Array(data) };
}

/** The product as a camera would give it, and `alone` as it should be cut out. */
export async function photograph({ behind, product, scale = 1, noise = 0, blur, quality = 88 }) {
  const scene = drawn(behind + product, scale);
  const { width, height, data } = await pixelsOf(blur ? scene.blur(blur) : scene);
  const random = seededRandom(3);
  const noisy = Uint8ClampedArray.from(data, (value, at) =>
    at % 4 === 3 ? value : value + 2 * noise * (random() + random() + random() - 1.5),
  );
  const raw = { width, height, channels: 4 };
  const jpeg = await sharp(noisy, { raw }).jpeg({ quality }).toBuffer();
  return {
    jpeg,
    pixels: await pixelsOf(sharp(jpeg).ensureAlpha()),
    alone: await pixelsOf(drawn(product, scale)),
  };
}

/** The share of the product's area by which a cut-out has too little, and too much. */
export function cutOutErrors(result, alone) {
  let [size, missing, extra] = [0, 0, 0];
  for (let at = 3; at < alone.data.length; at += 4) {
    size += alone.data[at] / 255;
    if (alone.data[at] === 255 && result.data[at] < 128) missing++;
    if (alone.data[at] === 0 && result.data[at] >= 128) extra++;
  }
  return { missing: missing / size, extra: extra / size };
}
