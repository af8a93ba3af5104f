import type { Metadata } from '../header';
import { uprightResolution } from '../orientation';
import { fieldOf, numberOf, swapped, TAG, type Directory } from '../tiff/fields';
import type { Page } from '../tiff/page';
import { descriptivePart, resolutionOf, writeExif } from './exif';
import { directoryHoldsLocation } from './exif-location';
import { RESOURCE, resourceIn } from './photoshop-resources';
import { xmpText } from './xmp';

/** The bits of the subfile type that mark a thumbnail or pyramid level, and a mask. */
const NOT_A_PAGE = 0b101;

export function isPage(directory: Directory): boolean {
  return !((numberOf(directory, TAG.subfileType) ?? 0) & NOT_A_PAGE);
}

export function metadataFromTiff(
  { directory, orientation }: Page,
  all: readonly Directory[],
  littleEndian: boolean,
): Metadata {
  // Photoshop declares its IPTC records to be longs, which must not be reordered.
  const stored = (tag: number): Buffer | undefined => {
    const field = fieldOf(directory, tag);
    return field && (littleEndian ? field.bytes : swapped(field));
  };
  const root = descriptivePart(directory);
  const photoshop = stored(TAG.photoshop);
  const others = all.filter((other) => other !== directory);
  return {
    photoshop,
    exif: root.size > 0 ? writeExif({ root, littleEndian }) : undefined,
    xmp: xmpText(stored(TAG.xmp)),
    iptc: stored(TAG.iptc) ?? resourceIn(photoshop, RESOURCE.iptc),
    laterPages: others
      .filter(isPage)
      .map((page) => writeExif({ root: descriptivePart(page), littleEndian })),
    resolution: uprightResolution(resolutionOf(directory), orientation),
    attachments: directory.has(TAG.photoshopLayers) ? ['layers'] : [],
    locationElsewhere: others.some((other) => directoryHoldsLocation(other)),
  };
}
