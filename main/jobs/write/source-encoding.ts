import { outputFormatNamed, type OutputFormat } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { OutputOptions } from '@shared/files/output/options';
import type { FileEncoding, ImageInfo } from '@shared/files/formats/image-info';
import { isOneBit, ONE_BIT } from './one-bit';

function isNeverLossy({ format }: ImageInfo): boolean {
  const written = outputFormatNamed(format);
  return written ? !written.options.includes('quality') : FORMATS[format].drawing === true;
}

/**
 * What a file of this format inherits from its source: all of the source's encoding that the
 * options do not ask to change. Encoders keep to it as far as the result still fits.
 */
export function inheritedEncoding(
  source: ImageInfo | undefined,
  format: OutputFormat,
  options: OutputOptions,
): FileEncoding {
  if (isOneBit(format, options)) return ONE_BIT;
  // A document's pictures are of any kind, and each stays of its own.
  if (!source || (source.format !== format.name && !format.document)) return {};
  const { quality, depth, palette } = options;
  const lossy = quality !== undefined && format.options.includes('quality');
  return {
    ...(format.document && isNeverLossy(source) && { lossless: true }),
    ...source.encoding,
    ...(lossy && { lossless: false, chroma: undefined }),
    ...(depth !== undefined && { palette: false, bits: undefined }),
    ...(palette === false && source.encoding?.palette && { palette: false, bits: undefined }),
  };
}

/** A BMP is written with alpha only if its source has it, since many programs ignore it there. */
export function asSourceHasIt(
  format: OutputFormat,
  source: ImageInfo | undefined,
  { matte }: OutputOptions,
): OutputFormat {
  const ownAlpha = source?.format === format.name && source.hasAlpha && matte === undefined;
  return ownAlpha ? { ...format, alpha: true } : format;
}
