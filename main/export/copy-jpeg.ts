import { SRGB } from '@shared/color/color-space';
import type { OutputFormat } from '@shared/export/formats';
import type { OpenedImage } from '../codecs';
import { memoryBytes, startsWith } from '../codecs/byte-source';
import {
  endOfJpeg,
  ICC_PREFIX,
  MARKER,
  readJpegHead,
  segmentBytes,
} from '../codecs/formats/jpeg-segments';
import type { Segment } from '../codecs/formats/jpeg-segments';
import { orientationOf, readExif, type Exif } from '../codecs/metadata/exif';
import { holdsLocation } from '../codecs/metadata/location';
import { shorts, TAG } from '../codecs/tiff/fields';
import { jpegStart } from './encoders/jpeg-metadata';
import { jpegWithoutLocation } from './jpeg-without-location';
import { profileFor } from './output-metadata';
import type { EncodeRequest } from './request';

function needsEncoding(
  { space, info }: OpenedImage,
  { options, unedited, frames }: EncodeRequest,
): boolean {
  const converts = options.toSrgb && (space.id !== SRGB.id || info.colorModel !== 'rgb');
  const chosen =
    options.quality !== undefined || options.chroma !== undefined || options.progressive;
  return !unedited || frames > 1 || Boolean(converts || chosen);
}

/** Tables, the frame header, and the two segments that say what the values mean. */
function describesPixels({ marker, data }: Segment): boolean {
  return (
    marker < MARKER.jfif ||
    marker === MARKER.adobe ||
    (marker === MARKER.icc && startsWith(data, ICC_PREFIX))
  );
}

function strippedJpeg(jpeg: Buffer, original: OpenedImage, notices: Set<string>): Buffer {
  const { segments, scanStart } = readJpegHead(memoryBytes(jpeg));
  // The pixels stay as they are stored, so the tag that turns them upright has to stay too.
  const orientation = orientationOf(readExif(original.metadata.exif)?.root);
  const exif: Exif | undefined =
    orientation === 1
      ? undefined
      : { root: new Map([[TAG.orientation, shorts(orientation)]]), littleEndian: true };
  if (exif) {
    notices.add(
      'The JPEG was not encoded again, so the tag that turns it upright was kept. Give a quality to turn its pixels instead.',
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

/** The original's own compressed picture with the metadata asked for, if that is all it takes. */
export function copyJpeg(
  request: EncodeRequest,
  format: OutputFormat,
  notices: Set<string>,
): Buffer | undefined {
  const { original, options } = request;
  if (format.name !== 'jpeg' || !original?.jpeg || needsEncoding(original, request))
    return undefined;
  const { jpeg, metadata } = original;
  const { metadata: policy = 'keep', maxBytes = Infinity } = options;
  const own = new Set<string>();
  const copy =
    policy === 'strip'
      ? strippedJpeg(jpeg, original, own)
      : policy === 'no-gps' && holdsLocation(metadata)
        ? jpegWithoutLocation(jpeg, metadata, own)
        : jpeg;
  if (copy.length > maxBytes) return undefined;
  for (const notice of own) notices.add(notice);
  return copy;
}
