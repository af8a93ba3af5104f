import { clamp } from '@shared/geometry/rect';
import type { Resolution } from '@shared/image/image-info';
import {
  ICC_PREFIX,
  JFIF_PREFIX,
  MARKER,
  MAX_SEGMENT_DATA,
  segmentBytes,
  XMP_PREFIX,
} from '../../codecs/formats/jpeg-segments';
import { EXIF_PREFIX } from '../../codecs/metadata/exif';
import { iptcAsResources, PHOTOSHOP_PREFIX } from '../../codecs/metadata/iptc';
import { exifWithin, shortenedXmp, type OutputMetadata } from '../output-metadata';

const START_OF_IMAGE = Buffer.of(0xff, 0xd8);
const ICC_PART_BYTES = MAX_SEGMENT_DATA - ICC_PREFIX.length - 2;

function segment(marker: number, prefix: string, ...parts: Uint8Array[]): Buffer {
  return segmentBytes({ marker, data: Buffer.concat([Buffer.from(prefix, 'latin1'), ...parts]) });
}

function jfifSegment(resolution: Resolution | undefined): Buffer {
  const data = Buffer.of(1, 1, resolution ? 1 : 0, 0, 0, 0, 0, 0, 0);
  data.writeUInt16BE(clamp(Math.round(resolution?.x ?? 1), 1, 0xffff), 3);
  data.writeUInt16BE(clamp(Math.round(resolution?.y ?? 1), 1, 0xffff), 5);
  return segment(MARKER.jfif, JFIF_PREFIX, data);
}

function iccSegments(icc: Uint8Array = new Uint8Array()): Buffer[] {
  const count = Math.ceil(icc.length / ICC_PART_BYTES);
  return Array.from({ length: count }, (_, index) => {
    const part = icc.subarray(index * ICC_PART_BYTES, (index + 1) * ICC_PART_BYTES);
    return segment(MARKER.icc, ICC_PREFIX, Buffer.of(index + 1, count), part);
  });
}

/** The beginning of a file, up to its tables. */
export function jpegStart(
  { icc, exif, xmp, iptc, resolution }: OutputMetadata,
  notices: Set<string>,
  jfif = true,
): Buffer[] {
  const ifItFits = (
    name: string,
    marker: number,
    prefix: string,
    data: Uint8Array | undefined,
  ): Buffer[] => {
    if (!data) return [];
    if (prefix.length + data.length <= MAX_SEGMENT_DATA) return [segment(marker, prefix, data)];
    notices.add(`The ${name} data is too long for JPEG and was not kept.`);
    return [];
  };
  return [
    START_OF_IMAGE,
    ...(jfif ? [jfifSegment(resolution)] : []),
    ...ifItFits(
      'EXIF',
      MARKER.exifOrXmp,
      EXIF_PREFIX,
      exifWithin(MAX_SEGMENT_DATA - EXIF_PREFIX.length, { exif }, notices),
    ),
    ...ifItFits(
      'XMP',
      MARKER.exifOrXmp,
      XMP_PREFIX,
      xmp ? shortenedXmp(MAX_SEGMENT_DATA - XMP_PREFIX.length, xmp, notices) : undefined,
    ),
    ...iccSegments(icc),
    ...ifItFits('IPTC', MARKER.photoshop, PHOTOSHOP_PREFIX, iptc && iptcAsResources(iptc)),
  ];
}
