import type { Resolution } from '@shared/files/formats/image-info';
import { peek, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import { endOfJpeg, ICC_PREFIX, JFIF_PREFIX, MARKER, payloads, XMP_PREFIX } from './segments';
import type { JpegHead, Segment } from './segments';
import type { Attachment, Metadata } from '../common/metadata/metadata';
import { uprightResolution } from '../common/rasters/orientation';
import { TAG, textOf, type Directory } from '../common/directories/fields';
import { orientationOf, readExif, resolutionFrom, resolutionOf } from '../common/metadata/exif';
import { FLIR_PREFIX, segmentsHoldLocation } from './location';
import { isMpf, listedPictures } from './mpf';
import { PHOTOSHOP_PREFIX, RESOURCE, resourceIn } from '../common/metadata/photoshop-resources';
import { attachmentOf, partHoldsLocation, trailerParts, type TrailerPart } from './trailer';
import { attachmentsInXmp, xmpText } from '../common/metadata/xmp';
import { joinExtendedXmp } from './xmp-segments';

/** DJI's thermal cameras fill segments of this kind with their readings. */
const APP3 = 0xe3;

function readIcc(segments: readonly Segment[]): Buffer | undefined {
  const parts = payloads(segments, MARKER.icc, ICC_PREFIX).sort(([a = 0], [b = 0]) => a - b);
  return parts.length > 0 ? Buffer.concat(parts.map((part) => part.subarray(2))) : undefined;
}

/** JFIF and EXIF each give one, and 72 is what programs write when they have nothing to say. */
function readResolution(
  segments: readonly Segment[],
  exif: Directory | undefined,
): Resolution | undefined {
  const [jfif] = payloads(segments, MARKER.jfif, JFIF_PREFIX).filter(({ length }) => length >= 7);
  const unit = [0, 1, 2.54][jfif?.[2] ?? 0] ?? 0;
  const fromJfif = jfif && resolutionFrom(jfif.readUInt16BE(3), jfif.readUInt16BE(5), unit);
  const fromExif = resolutionOf(exif);
  return fromExif?.x === 72 ? (fromJfif ?? fromExif) : (fromExif ?? fromJfif);
}

/**
 * What follows the picture; segments between its scans are added to `asides`. A file on disk is
 * read through only if it shows signs of more.
 */
function readTrailer(
  source: ByteSource,
  { segments, scanStart }: JpegHead,
  asides: Segment[],
  xmp = '',
): Buffer {
  const mpf = segments.find(isMpf);
  if (typeof source.location === 'string') {
    const offset = mpf && listedPictures(mpf)[1]?.offset;
    const second = offset ? source.read(0, scanStart).indexOf(mpf.data) + 4 + offset : 0;
    if (second > scanStart && peek(source, second - 2, 4).toString('hex') === 'ffd9ffd8')
      return peek(source, second, Infinity);
    const ended = source.read(source.size - 2, 2).readUInt16BE() === 0xffd9;
    if (ended && !mpf && !xmp.includes('/container/')) return Buffer.alloc(0);
  }
  const bytes = source.read(0, source.size);
  return bytes.subarray(unlessDamaged(() => endOfJpeg(bytes, scanStart, asides)) ?? bytes.length);
}

/** Cameras append a picture for screens, which they list as such or give no metadata at all. */
export function isPreview({ kind, bytes, name }: TrailerPart, head: JpegHead, xmp = ''): boolean {
  if (kind !== 'picture' || name !== undefined) return false;
  const mpf = head.segments.find(isMpf);
  if (!mpf) return !xmp.includes('/container/') && (bytes[3] ?? 0) < MARKER.jfif;
  // The size that is listed may include padding.
  return listedPictures(mpf).some(
    (listed) =>
      listed.isPreview && listed.size >= bytes.length && listed.size < bytes.length + 4096,
  );
}

export function hasThermalData(segments: readonly Segment[], exif: Directory | undefined): boolean {
  return segments.some(
    ({ marker, data }) =>
      startsWith(data, FLIR_PREFIX) || (marker === APP3 && textOf(exif, TAG.make) === 'DJI'),
  );
}

/** A few cameras let it run on into further segments. */
function joinExif(segments: readonly Segment[]): Buffer | undefined {
  const [first, ...rest] = payloads(segments, MARKER.exifOrXmp, 'Exif\0').map((data) =>
    data.subarray(1),
  );
  const more = rest.filter((part) => !startsWith(part, 'II*\0') && !startsWith(part, 'MM\0*'));
  return first && more.length > 0 ? Buffer.concat([first, ...more]) : first;
}

export function metadataFromJpeg(source: ByteSource, head: JpegHead): Metadata {
  const { segments } = head;
  const exif = joinExif(segments);
  const root = readExif(exif)?.root;
  const [packet] = payloads(segments, MARKER.exifOrXmp, XMP_PREFIX);
  const xmp = xmpText(packet);
  const extendedXmp = [...joinExtendedXmp(segments)].find(([digest]) => xmp?.includes(digest))?.[1];
  const resources = payloads(segments, MARKER.photoshop, PHOTOSHOP_PREFIX);
  const photoshop = resources.length > 0 ? Buffer.concat(resources) : undefined;
  const asides: Segment[] = [];
  const parts = trailerParts(readTrailer(source, head, asides, xmp));
  const attachments: (Attachment | undefined)[] = [
    ...parts.filter((part) => !isPreview(part, head, xmp)).map(attachmentOf),
    ...attachmentsInXmp((xmp ?? '') + (extendedXmp ?? '')),
    hasThermalData(segments, root) ? 'thermal data' : undefined,
  ];
  // These two are searched when the question comes up, and are the dearest to search twice.
  const carried = ({ data }: Segment): boolean =>
    [exif, packet].some(
      (block) =>
        block?.buffer === data.buffer &&
        block.byteOffset + block.length === data.byteOffset + data.length,
    );
  return {
    exif,
    xmp,
    extendedXmp,
    photoshop,
    icc: readIcc(segments),
    iptc: resourceIn(photoshop, RESOURCE.iptc),
    comments: payloads(segments, MARKER.comment, ''),
    resolution: uprightResolution(readResolution(segments, root), orientationOf(root)),
    attachments: [...new Set(attachments)].filter((found) => found !== undefined),
    locationElsewhere:
      segmentsHoldLocation([...segments.filter((segment) => !carried(segment)), ...asides]) ||
      parts.some(partHoldsLocation),
  };
}
