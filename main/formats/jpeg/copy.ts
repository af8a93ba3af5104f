import type { Notices } from '@shared/base/notices';
import type { OpenedImage } from '../common/codec/opened-image';
import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import { endOfJpeg, ICC_PREFIX, MARKER, readJpegHead, segmentBytes } from './segments';
import type { Segment } from './segments';
import { orientationOf, readExif, type Exif } from '../common/metadata/exif';
import { shorts, TAG } from '../common/directories/fields';
import { jpegStart } from './write-metadata';
import { jpegWithoutLocation } from './without-location';
import { jpegWithAdditions } from './with-additions';
import { profileFor, type WantedMetadata } from '../common/codec/output-metadata';

/** Tables, the frame header, and the two segments that say what the values mean. */
function describesPixels({ marker, data }: Segment): boolean {
  return (
    marker < MARKER.jfif ||
    marker === MARKER.adobe ||
    (marker === MARKER.icc && startsWith(data, ICC_PREFIX))
  );
}

function strippedJpeg(jpeg: Buffer, original: OpenedImage, notices: Notices): Buffer {
  const { segments, scanStart } = readJpegHead(memoryBytes(jpeg));
  // The pixels stay as they are stored, so the tag that turns them upright has to stay too.
  const orientation = orientationOf(readExif(original.metadata.exif)?.root);
  const exif: Exif | undefined =
    orientation === 1
      ? undefined
      : { root: new Map([[TAG.orientation, shorts(orientation)]]), littleEndian: true };
  if (exif) {
    notices.add(
      'option-ignored',
      'The JPEG was not encoded again, so the tag that turns it upright was kept.',
      'Give a quality to turn its pixels instead.',
    );
  }
  // A camera's Adobe RGB is declared in EXIF alone.
  const icc = original.metadata.icc ? undefined : profileFor(original.space, 'u8', original);
  // A JFIF segment declares YCbCr, so one must not be added to a file that has none.
  const jfif = segments.some(({ marker }) => marker === MARKER.jfif);
  return Buffer.concat([
    ...jpegStart({ exif, icc }, jfif),
    ...segments.filter(describesPixels).map(segmentBytes),
    jpeg.subarray(scanStart, endOfJpeg(jpeg, scanStart)),
  ]);
}

/** The original's own compressed picture, with the metadata that is wanted. */
export function copyJpeg(
  jpeg: Buffer,
  original: OpenedImage,
  { policy, ...additions }: WantedMetadata,
  notices: Notices,
): Buffer {
  const kept =
    policy === 'keep'
      ? jpeg
      : policy === 'no-gps'
        ? jpegWithoutLocation(jpeg, original.metadata, notices)
        : strippedJpeg(jpeg, original, notices);
  const adds = additions.resolution ?? Object.keys(additions.credits).length > 0;
  return adds ? jpegWithAdditions(kept, additions, notices) : kept;
}
