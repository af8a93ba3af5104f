import { D50_XYZ, xyzOfWhite } from '@shared/pixels/color/chromaticity';
import { labToLinearSrgb } from '@shared/pixels/color/lab';
import { encodeSrgb } from '@shared/pixels/color/transfer';
import type { Vector3 } from '@shared/base/geometry/matrix';
import { clamp } from '@shared/base/geometry/rect';
import type { Samples } from '@shared/pixels/pixels';
import { toLevel } from '../common/rasters/map-samples';
import { numbersOf, TAG } from '../common/directories/fields';
import { pageHasAlpha, PHOTOMETRIC, SAMPLE_KIND, type Page } from './page';

function whiteOf({ directory }: Page): Vector3 {
  const [x = 0, y = 0] = numbersOf(directory, TAG.whitePoint);
  return x > 0.1 && y > 0.1 && x + y < 0.95 ? xyzOfWhite([x, y]) : D50_XYZ;
}

/** From three samples, as `rowUnpacker` gives them, to L*, a* and b*. */
function labReader({ bits, kind, photometric }: Page): (...samples: Vector3) => Vector3 {
  if (kind === SAMPLE_KIND.float) return (...lab) => lab;
  const range = 2 ** bits;
  const in256ths = (sample: number): number => (Math.round(sample * (range - 1)) * 256) / range;
  if (photometric === PHOTOMETRIC.iccLab) {
    return (l, a, b) => [in256ths(l) / 2.55, in256ths(a) - 128, in256ths(b) - 128];
  }
  if (kind === SAMPLE_KIND.signed) {
    // Lightness has no sign, even in a file that says its samples have.
    return (l, a, b) => [
      (((in256ths(l) + 128) % 256) / in256ths(1)) * 100,
      in256ths(a) - 128,
      in256ths(b) - 128,
    ];
  }
  const signed = (sample: number): number => ((in256ths(sample) + 128) % 256) - 128;
  return (l, a, b) => [l * 100, signed(a), signed(b)];
}

/** Turns one row of interleaved Lab samples into sRGB with alpha. Floats stay linear. */
export function labWriter(page: Page): (samples: Float64Array, target: Samples) => void {
  const { channels, format, kind } = page;
  const [readLab, toLight] = [labReader(page), labToLinearSrgb(whiteOf(page))];
  const encode = (light: number): number =>
    kind === SAMPLE_KIND.float ? light : encodeSrgb(clamp(light, 0, 1));
  const hasAlpha = pageHasAlpha(page);
  return (samples, target) => {
    for (let at = 0, to = 0; to < target.length; at += channels, to += 4) {
      const light = toLight(readLab(samples[at] ?? 0, samples[at + 1] ?? 0, samples[at + 2] ?? 0));
      for (let channel = 0; channel < 3; channel++)
        target[to + channel] = toLevel(encode(light[channel] ?? 0), format);
      target[to + 3] = toLevel(hasAlpha ? clamp(samples[at + 3] ?? 0, 0, 1) : 1, format);
    }
  };
}
