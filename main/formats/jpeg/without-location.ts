import { FORMATS } from '@shared/files/formats/table';
import { Notices } from '@shared/base/notices';
import type { Metadata } from '../common/metadata/metadata';
import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import {
  endOfJpeg,
  JFIF_PREFIX,
  MARKER,
  readJpegHead,
  segmentBytes,
  type Segment,
} from './segments';
import { cleanTrailer } from './clean-trailer';
import { readExif, withoutPictures } from '../common/metadata/exif';
import { withoutLocation } from '../common/metadata/exif-location';
import { hasThermalData, isPreview, metadataFromJpeg } from './read-metadata';
import { updateIptc } from '../common/metadata/iptc';
import { isHarmless } from './location';
import { holdsLocation } from '../common/metadata/location';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { isMpf, segmentsBeforeScan } from './mpf';
import {
  isKeptApart,
  joinResources,
  resourceHoldsLocation,
  resourcesIn,
} from '../common/metadata/photoshop-resources';
import { allowedXmp, DAMAGED_EXIF } from '../common/metadata/revise';
import { removeThumbnails, removeVideoPointers } from '../common/metadata/xmp';
import { packetOf } from '../common/metadata/xmp-tree';
import { jpegStart } from './write-metadata';
import { exifWithin, xmpForJpeg, type OutputMetadata } from '../common/codec/output-metadata';

function placeless(metadata: Metadata, videoDropped: boolean, losses: Notices): OutputMetadata {
  const exif = readExif(metadata.exif);
  if (metadata.exif && !exif) losses.add('metadata-dropped', DAMAGED_EXIF);
  const tree = allowedXmp(metadata, false, losses);
  const xmp = typeof tree === 'object' ? tree : undefined;
  if (xmp) removeThumbnails(xmp);
  if (xmp && videoDropped) removeVideoPointers(xmp);
  const resources = resourcesIn(metadata.photoshop);
  return {
    exif:
      exif &&
      exifWithin(
        FORMATS.jpeg.carries.exifBytes ?? 0,
        { ...exif, root: withoutPictures(withoutLocation(exif.root)) },
        losses,
      ),
    ...xmpForJpeg(xmp && packetOf(xmp), losses),
    iptc: metadata.iptc && updateIptc(metadata.iptc, false),
    photoshop: joinResources(
      resources.filter((one) => !isKeptApart(one) && !resourceHoldsLocation(one)),
    ),
    comments: metadata.comments?.filter((comment) => !bytesHoldLocation(comment)),
  };
}

/**
 * The same compressed picture, with its gain map and its video. Segments that are private to the
 * camera's maker go as its notes do. Adds to `losses` what else could not stay.
 */
export function jpegWithoutLocation(jpeg: Buffer, metadata: Metadata, losses: Notices): Buffer {
  const head = readJpegHead(memoryBytes(jpeg));
  const { segments, scanStart } = head;
  const asides: Segment[] = [];
  const end = endOfJpeg(jpeg, scanStart, asides);
  const { bytes, kept, dropped } = cleanTrailer(jpeg.subarray(end));
  const isWanted = kept.some(
    (part) => part.kind !== 'unknown' && !isPreview(part, head, metadata.xmp),
  );
  // Nothing counts from the end of the file once the video is gone, so its blank can go too.
  const last = kept.findLast(({ kind }) => kind === 'picture')?.bytes;
  const used =
    dropped.includes('video') && last && kept.every(({ name }) => name === undefined)
      ? last.byteOffset + last.length - bytes.byteOffset
      : bytes.length;
  const trailer = bytes.subarray(0, isWanted ? used : 0);

  const lost = [
    ...dropped,
    ...(hasThermalData(segments, readExif(metadata.exif)?.root) ? ['thermal data'] : []),
  ];
  if (lost.length > 0) {
    const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(lost);
    losses.add(
      'content-dropped',
      `The new file does not have the original’s ${list}, from which the location could not be removed.`,
    );
  }

  const isJfif = ({ marker, data }: Segment): boolean =>
    marker === MARKER.jfif && startsWith(data, JFIF_PREFIX);
  const [start = Buffer.of(), ...described] = jpegStart(
    placeless(metadata, dropped.includes('video'), losses),
    false,
  );
  const front = [start, ...segments.filter(isJfif).map(segmentBytes), ...described];
  const rest = segments.filter(
    (one) => isHarmless(one) && !isJfif(one) && (isWanted || !isMpf(one)),
  );
  const scan = Buffer.from(jpeg.subarray(scanStart, end));
  for (const { data } of asides) {
    const at = data.byteOffset - jpeg.byteOffset - scanStart;
    scan.fill(0, at, at + data.length);
  }
  const place = { jpeg, scanStart, scanLength: scan.length };
  return Buffer.concat([...segmentsBeforeScan(front, rest, place), scan, trailer]);
}

export function cleanEmbeddedJpeg(jpeg: Buffer): Buffer {
  const source = memoryBytes(jpeg);
  const metadata = metadataFromJpeg(source, readJpegHead(source));
  return holdsLocation(metadata) ? jpegWithoutLocation(jpeg, metadata, new Notices()) : jpeg;
}
