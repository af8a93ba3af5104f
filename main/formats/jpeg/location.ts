import { startsWith } from '../common/bytes/byte-source';
import { ICC_PREFIX, JFIF_PREFIX, MARKER, payloads, XMP_PREFIX } from './segments';
import type { Segment } from './segments';
import { EXIF_PREFIX } from '../common/metadata/exif';
import { exifHoldsLocation } from '../common/metadata/exif-location';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { MPF_PREFIX } from './mpf';
import { PHOTOSHOP_PREFIX, resourcesHoldLocation } from '../common/metadata/photoshop-resources';
import { xmpText } from '../common/metadata/xmp';
import { EXTENDED_XMP_PREFIX, joinExtendedXmp } from './xmp-segments';
import { xmpHoldsLocation } from '../common/metadata/xmp-location';

export const FLIR_PREFIX = 'FLIR\0';

/** What says how the picture is to be shown. The last two belong to a gain map. */
const HARMLESS = [JFIF_PREFIX, ICC_PREFIX, MPF_PREFIX, 'urn:iso:std:iso:ts:21496', 'AROT\0'];
const FLIR_GPS_RECORD = 0x2b;

/** Tables, the frame header, and the segments that are known to have no room for a location. */
export function isHarmless({ marker, data }: Segment): boolean {
  return (
    marker < MARKER.jfif ||
    (marker === MARKER.adobe && startsWith(data, 'Adobe')) ||
    (marker !== MARKER.comment && HARMLESS.some((prefix) => startsWith(data, prefix)))
  );
}

/** A thermal camera's data has a directory of records, of which one is for the position. */
function flirHoldsLocation(segments: readonly Segment[]): boolean {
  const parts = payloads(segments, MARKER.exifOrXmp, FLIR_PREFIX);
  const bytes = Buffer.concat(parts.map((part) => part.subarray(3)));
  if (bytes.length < 32) return false;
  const little = bytes[20] !== 0;
  const read = (at: number, length: number): number =>
    little ? bytes.readUIntLE(at, length) : bytes.readUIntBE(at, length);
  const end = Math.min(read(24, 4) + read(28, 4) * 32, bytes.length);
  for (let at = read(24, 4); at + 32 <= end; at += 32) {
    const valid = bytes.subarray(read(at + 12, 4)).subarray(0, 4);
    if (read(at, 2) === FLIR_GPS_RECORD && valid.some(Boolean)) return true;
  }
  return false;
}

export function segmentHoldsLocation(segment: Segment): boolean {
  const { data } = segment;
  if (isHarmless(segment)) return false;
  if (startsWith(data, 'Exif\0')) return exifHoldsLocation(data.subarray(EXIF_PREFIX.length));
  if (startsWith(data, XMP_PREFIX))
    return xmpHoldsLocation(xmpText(data.subarray(XMP_PREFIX.length)) ?? '');
  if (startsWith(data, PHOTOSHOP_PREFIX + '8BIM'))
    return resourcesHoldLocation(data.subarray(PHOTOSHOP_PREFIX.length));
  return bytesHoldLocation(data);
}

export function segmentsHoldLocation(segments: readonly Segment[]): boolean {
  return (
    segments.some(
      (one) => !startsWith(one.data, EXTENDED_XMP_PREFIX) && segmentHoldsLocation(one),
    ) ||
    [...joinExtendedXmp(segments).values()].some(xmpHoldsLocation) ||
    flirHoldsLocation(segments)
  );
}
