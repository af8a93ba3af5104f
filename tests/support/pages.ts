import { drawPixels, seededRandom } from './pictures';

/**
 * A page of made-up words whose lines are `angle` degrees clockwise from level. `light` is the
 * paper's brightness at a place from 0 to 1 across and down. `ink` tells how much of a pixel is ink.
 */
export function page({ width = 240, height = 200, angle = 0, ...look } = {}) {
  const { light = () => 0.95, darkness = 0.9, noise = 0, pitch = 12 } = look;
  const [cosine, sine] = [Math.cos, Math.sin].map((side) => side((angle * Math.PI) / 180));
  const isInk = (x, y) => {
    const [right, down] = [x - width / 2, y - height / 2];
    const [along, across] = [cosine * right + sine * down, cosine * down - sine * right];
    if (Math.abs(along) > 0.36 * width || Math.abs(across) > 0.3 * height) return 0;
    const [line, stroke] = [Math.floor(across / pitch), Math.floor((4 * along) / pitch)];
    const inLetter = Math.abs(Math.sin(stroke * 12.9898 + line * 78.233) * 437.5) % 1 < 0.55;
    return Number(inLetter && across / pitch - line < 0.5);
  };
  const offsets = [0.125, 0.375, 0.625, 0.875];
  const ink = (x, y) =>
    offsets.reduce((sum, at, i) => sum + isInk(x + at, y + offsets[(i * 3 + 1) % 4]), 0) / 4;
  const random = seededRandom(5);
  const pixels = drawPixels(width, height, 'u8', (x, y) => {
    const tone = light(x / width, y / height) * (1 - darkness * ink(x, y));
    const level = Math.min(255, Math.max(0, 255 * tone + noise * 2 * (random() - 0.5)));
    return [level, level, level, 255];
  });
  return { ...pixels, ink };
}
