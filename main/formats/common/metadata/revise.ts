import type { Element } from '@xmldom/xmldom';
import type { Notices } from '@shared/base/notices';
import type { Matrix3 } from '@shared/base/geometry/matrix';
import { isWholeMove } from '@shared/base/geometry/affine';
import type { Size } from '@shared/base/geometry/rect';
import type { Metadata, PngExtra } from './metadata';
import { descriptivePart, readExif, updateExif, type Exif, type PictureFacts } from './exif';
import { withoutLocation } from './exif-location';
import { isGeoTiff, moveGeoTiff } from './geotiff';
import { updateIptc } from './iptc';
import { extraHoldsLocation } from './location';
import { bytesHoldLocation } from './location-scan';
import {
  isPath,
  resourceHoldsLocation,
  resourcesIn,
  updateResources,
  type Resource,
} from './photoshop-resources';
import { mergeExtension, updateXmp } from './xmp';
import { BASE64_JPEG, removeXmpLocation } from './xmp-location';
import { parseXmp } from './xmp-tree';

/** What became of the picture. */
export interface Revision extends PictureFacts {
  readonly keepLocation: boolean;
  readonly originalSize: Size;
  /** From the original's pixels to the new ones, if that is known. */
  readonly mapping: Matrix3 | undefined;
}

/** All that is still true of the picture, whatever its format will be. */
export interface Revised {
  readonly exif: Exif | undefined;
  /** Text, if it cannot be parsed. */
  readonly xmp: Element | string | undefined;
  readonly iptc: Uint8Array | undefined;
  readonly resources: readonly Resource[];
  readonly comments: readonly Uint8Array[];
  readonly pngExtras: readonly PngExtra[];
}

export const DAMAGED_EXIF = 'The EXIF data is damaged and was not kept.';
export const DAMAGED_XMP = 'The XMP data is damaged and was not kept.';

/** ImageMagick repeats EXIF tags as text, among them those about the pixels as they were. */
const STALE_TEXT =
  /^exif:(?:thumbnail:|Orientation|Pixel.Dimension|(?:Exif)?Image(?:Width|Length)|.Resolution)/i;
const PROFILE_TEXT = /^Raw profile type ic[cm]$|^icc:/;
/** ImageMagick's record of the canvas that a picture was cut from. */
const CANVAS_CHUNKS = ['caNv', 'vpAg'];

function revisedExif(
  bytes: Uint8Array | undefined,
  revision: Revision,
  losses: Notices,
): Exif | undefined {
  const exif = readExif(bytes);
  if (bytes && !exif) losses.add('metadata-dropped', DAMAGED_EXIF);
  if (!exif) return undefined;
  const allowed = revision.keepLocation ? exif.root : withoutLocation(exif.root);
  const root = moveGeoTiff(descriptivePart(allowed), revision.mapping);
  if (isGeoTiff(allowed) && !isGeoTiff(root))
    losses.add(
      'metadata-dropped',
      'Its place on the map (GeoTIFF) does not fit the edited picture and was not kept.',
    );
  return { ...exif, root };
}

/** One tree for both packets. Text that cannot be parsed stays only if it can give nothing away. */
export function allowedXmp(
  { xmp, extendedXmp }: Metadata,
  keepLocation: boolean,
  losses: Notices,
): Element | string | undefined {
  if (!xmp?.trim()) return undefined;
  const root = parseXmp(xmp);
  if (!root) {
    if (keepLocation && !extendedXmp && !xmp.includes(BASE64_JPEG)) return xmp;
    losses.add('metadata-dropped', DAMAGED_XMP);
    return undefined;
  }
  if (!mergeExtension(root, extendedXmp))
    losses.add(
      'metadata-dropped',
      'The extended part of the XMP data is damaged and was not kept.',
    );
  if (!keepLocation) removeXmpLocation(root);
  return root;
}

function staysTrue(extra: PngExtra, { keepLocation, newSpace, mapping }: Revision): boolean {
  const keyword = extra.text?.keyword ?? '';
  if (STALE_TEXT.test(keyword) || (newSpace && PROFILE_TEXT.test(keyword))) return false;
  if (CANVAS_CHUNKS.includes(extra.type)) return mapping !== undefined && isWholeMove(mapping);
  return keepLocation || !(keyword === 'exif:MakerNote' || extraHoldsLocation(extra));
}

/** Adds to `losses` a sentence for whatever had to go and was not asked to. */
export function revise(metadata: Metadata, revision: Revision, losses: Notices): Revised {
  const { keepLocation, originalSize, mapping } = revision;
  const exif = revisedExif(metadata.exif, revision, losses);
  const xmp = allowedXmp(metadata, keepLocation, losses);
  if (typeof xmp === 'object') updateXmp(xmp, revision);

  const before = resourcesIn(metadata.photoshop);
  const resources = updateResources(before, { from: originalSize, to: revision, mapping });
  if (before.some(isPath) && !mapping)
    losses.add(
      'metadata-dropped',
      'Its Photoshop paths do not fit the edited picture and were not kept.',
    );
  return {
    xmp,
    exif: exif && updateExif(exif, revision),
    iptc: metadata.iptc && updateIptc(metadata.iptc, keepLocation),
    resources: resources.filter((resource) => keepLocation || !resourceHoldsLocation(resource)),
    comments: (metadata.comments ?? []).filter((text) => keepLocation || !bytesHoldLocation(text)),
    pngExtras: (metadata.pngExtras ?? []).filter((extra) => staysTrue(extra, revision)),
  };
}
