import type { Notices } from '@shared/base/notices';
import { SRGB, SRGB_TRANSFER, type ColorSpace } from '@shared/pixels/color/color-space';
import { parseCssColor } from '@shared/pixels/color/css-color';
import { isLinear, withTransfer } from '@shared/pixels/color/named-spaces';
import type { Picture } from '@shared/engine/picture';
import { UsageError } from '@shared/base/errors';
import type { Depth } from '@shared/files/formats/declaration';
import type { OutputFormat } from '@shared/files/formats/formats';
import { DEFAULT_MATTE, type OutputOptions } from '@shared/files/output/options';
import { BITS_PER_SAMPLE, type SampleFormat } from '@shared/pixels/pixels';
import { clearHidden } from '@shared/imaging/passes/clear-hidden';
import { convertSpace } from '@shared/imaging/passes/convert-space';
import { overMatte } from '@shared/imaging/passes/overlay';
import { blackOrWhite, isOneBit } from './one-bit';

const SAMPLE_FORMATS: Readonly<Record<Depth, SampleFormat>> = { 8: 'u8', 16: 'u16', 32: 'f32' };

/** The picture's own depth, or the one asked for, as far as the format holds it. */
export function outputSamples(
  picture: Picture,
  format: OutputFormat,
  options: OutputOptions,
  notices: Notices,
): SampleFormat {
  const wanted = options.depth ?? BITS_PER_SAMPLE[picture.depth];
  const palette = options.palette && format.options.includes('palette');
  const depth = palette ? 8 : (format.depths.findLast((held) => held <= wanted) ?? 8);
  if (wanted === 1 && !format.oneBit)
    notices.add(
      'option-ignored',
      `${format.title} cannot have one bit a pixel, so the output has 8.`,
    );
  if (depth < wanted && (options.depth !== undefined || options.lossless)) {
    notices.add(
      'depth-reduced',
      `${palette ? 'Palette ' : ''}${format.title} cannot hold ${wanted} bits, so the output has ${depth}.`,
    );
  }
  return SAMPLE_FORMATS[depth];
}

function outputSpace(
  { space, depth }: Picture,
  format: OutputFormat,
  samples: SampleFormat,
  toSrgb = false,
): ColorSpace {
  if (toSrgb || !format.profile) return SRGB;
  // Linear light would show steps in the shadows once it is rounded to integers.
  const needsCurve = depth === 'f32' && samples !== 'f32' && isLinear(space);
  return needsCurve ? withTransfer(space, SRGB_TRANSFER, 'sRGB curve') : space;
}

/**
 * Converts to the space that will be written, and takes the colour out of what edits hid. Where
 * there is no alpha, it blends over the matte instead.
 */
export function finishPicture(
  picture: Picture,
  format: OutputFormat,
  samples: SampleFormat,
  options: OutputOptions,
): Picture {
  const { toSrgb, matte = DEFAULT_MATTE } = options;
  const oneBit = isOneBit(format, options);
  const converted = convertSpace(picture, outputSpace(picture, format, samples, toSrgb || oneBit));
  if (format.alpha && !oneBit) return clearHidden(converted, samples, format.alphaCutoff);
  const color = parseCssColor(matte);
  if (!color) throw new UsageError(`The matte "${matte}" is not a CSS colour.`);
  const opaque = overMatte(converted, color);
  return oneBit ? blackOrWhite(opaque) : opaque;
}
