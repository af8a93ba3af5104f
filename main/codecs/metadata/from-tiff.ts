import type { Metadata } from '../header';
import { uprightResolution } from '../orientation';
import { fieldOf, TAG, type Directory } from '../tiff/fields';
import type { Page } from '../tiff/page';
import { descriptivePart, resolutionOf, writeExif } from './exif';
import { xmpText } from './xmp';

export function metadataFromTiff(
  { directory, orientation }: Page,
  _all: readonly Directory[],
  littleEndian: boolean,
): Metadata {
  const root = descriptivePart(directory);
  return {
    exif: root.size > 0 ? writeExif({ root, littleEndian }) : undefined,
    xmp: xmpText(fieldOf(directory, TAG.xmp)?.bytes),
    iptc: fieldOf(directory, TAG.iptc)?.bytes,
    resolution: uprightResolution(resolutionOf(directory), orientation),
  };
}
