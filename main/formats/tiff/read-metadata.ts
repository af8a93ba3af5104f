import { unlessDamaged } from '../common/bytes/decode-error';
import type { Metadata } from '../common/metadata/metadata';
import { uprightResolution } from '../common/rasters/orientation';
import {
  fieldOf,
  numberOf,
  numbersOf,
  swapped,
  TAG,
  type Directory,
} from '../common/directories/fields';
import type { Page } from './page';
import type { DirectoryReader } from '../common/directories/read-directories';
import { descriptivePart, orientationOf, resolutionOf, writeExif } from '../common/metadata/exif';
import { directoryHoldsLocation } from '../common/metadata/exif-location';
import { RESOURCE, resourceIn } from '../common/metadata/photoshop-resources';
import { xmpText } from '../common/metadata/xmp';

/** The bits of the subfile type that mark a thumbnail or pyramid level, and a mask. */
const NOT_A_PAGE = 0b101;
const BLOCK_TAGS: readonly number[] = [TAG.xmp, TAG.iptc, TAG.photoshop];
const MAX_SUBDIRECTORIES = 10_000;

export function isPage(directory: Directory): boolean {
  return !((numberOf(directory, TAG.subfileType) ?? 0) & NOT_A_PAGE);
}

function metadataOfPage(directory: Directory, littleEndian: boolean): Metadata {
  // Photoshop declares its IPTC records to be longs, which must not be reordered.
  const stored = (tag: number): Buffer | undefined => {
    const field = fieldOf(directory, tag);
    return field && (littleEndian ? field.bytes : swapped(field));
  };
  const root = descriptivePart(directory);
  const photoshop = stored(TAG.photoshop);
  const rest = new Map([...directory].filter(([tag]) => !BLOCK_TAGS.includes(tag)));
  return {
    photoshop,
    resolution: uprightResolution(resolutionOf(directory), orientationOf(directory)),
    exif: root.size > 0 ? writeExif({ root, littleEndian }) : undefined,
    xmp: xmpText(stored(TAG.xmp)),
    iptc: stored(TAG.iptc) ?? resourceIn(photoshop, RESOURCE.iptc),
    // A maker note can be read only where it stands.
    locationElsewhere: directoryHoldsLocation(rest),
  };
}

export function metadataFromTiff(
  { directory, channels, colorChannels }: Page,
  all: readonly Directory[],
  reader: DirectoryReader,
): Metadata {
  const first = metadataOfPage(directory, reader.littleEndian);
  const others = all.filter((other) => other !== directory);
  const reduced = all
    .flatMap((parent) => numbersOf(parent, TAG.subDirectories))
    .slice(0, MAX_SUBDIRECTORIES)
    .flatMap((offset) => unlessDamaged(() => reader.at(offset)) ?? []);
  const unread = [...others.filter((other) => !isPage(other)), ...reduced];
  return {
    ...first,
    laterPages: others.filter(isPage).map((page) => metadataOfPage(page, reader.littleEndian)),
    attachments: [
      ...(all.some((page) => page.has(TAG.photoshopLayers)) ? (['layers'] as const) : []),
      ...(channels > colorChannels + 1 ? (['extra channels'] as const) : []),
    ],
    locationElsewhere:
      first.locationElsewhere || unread.some((other) => directoryHoldsLocation(other)),
  };
}
