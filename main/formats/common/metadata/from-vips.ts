import type { Metadata as VipsMetadata } from 'sharp';
import type { Metadata } from './metadata';
import { readExif, resolutionOf, withoutExifPrefix } from './exif';
import { xmpText } from './xmp';

/** For WebP and HEIF, which have no place for a resolution other than EXIF. */
export function metadataFromVips(found: VipsMetadata): Metadata {
  const exif = found.exif && withoutExifPrefix(found.exif);
  const resolution = resolutionOf(readExif(exif)?.root);
  return { icc: found.icc, exif, xmp: xmpText(found.xmp), resolution };
}
