import { clamp } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import { ICC_PREFIX, JFIF_PREFIX, MARKER, MAX_SEGMENT_DATA, segmentBytes } from './segments';
import { EXIF_PREFIX, writeExif, type Exif } from '../common/metadata/exif';
import { PHOTOSHOP_PREFIX, resourcesWithIptc } from '../common/metadata/photoshop-resources';
import { xmpSegments } from './xmp-segments';
import type { OutputMetadata } from '../common/codec/output-metadata';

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

/** In as many segments as it takes. */
function inPieces(marker: number, prefix: string, data: Uint8Array): Buffer[] {
  const room = MAX_SEGMENT_DATA - prefix.length;
  return Array.from({ length: Math.ceil(data.length / room) }, (_, index) =>
    segment(marker, prefix, data.subarray(index * room, (index + 1) * room)),
  );
}

/** The beginning of a file, up to its tables. */
export function jpegStart(
  metadata: Omit<OutputMetadata, 'exif'> & { readonly exif?: Exif | Buffer | undefined },
  jfif = true,
): Buffer[] {
  const { icc, exif, xmp, extendedXmp, comments = [], resolution } = metadata;
  return [
    START_OF_IMAGE,
    ...(jfif ? [jfifSegment(resolution)] : []),
    ...(exif
      ? [segment(MARKER.exifOrXmp, EXIF_PREFIX, 'root' in exif ? writeExif(exif) : exif)]
      : []),
    ...xmpSegments(xmp, extendedXmp).map(segmentBytes),
    ...iccSegments(icc),
    ...inPieces(MARKER.photoshop, PHOTOSHOP_PREFIX, resourcesWithIptc(metadata)),
    ...comments.flatMap((comment) => inPieces(MARKER.comment, '', comment)),
  ];
}
