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
import { uprightResolution, uprightSize } from '../codecs/orientation';
import { shorts, TAG } from '../codecs/tiff/fields';
import { jpegStart } from './encoders/jpeg-metadata';
import { profileFor, updatedMetadata, type OutputMetadata } from './output-metadata';
import type { EncodeRequest } from './request';

/** Less than this after the picture is padding. */
const MIN_APPENDIX_BYTES = 1024;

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

function remainingMetadata(
  original: OpenedImage,
  strip: boolean,
  notices: Set<string>,
): OutputMetadata {
  // The pixels stay as they are stored, so the tag that turns them upright has to stay too.
  const orientation = orientationOf(readExif(original.metadata.exif)?.root);
  if (strip) {
    const exif: Exif = {
      root: new Map([[TAG.orientation, shorts(orientation)]]),
      littleEndian: true,
    };
    // A camera's Adobe RGB is declared in EXIF alone.
    const icc = original.metadata.icc ? undefined : profileFor(original.space, 'u8', original);
    return { exif: orientation === 1 ? undefined : exif, icc };
  }
  const facts = {
    ...uprightSize(original, orientation),
    orientation,
    newSpace: undefined,
    resolution: uprightResolution(original.metadata.resolution, orientation),
    keepLocation: false,
  };
  return updatedMetadata(original.metadata, facts, notices);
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
  const { jpeg } = original;
  const { metadata: policy = 'keep', maxBytes = Infinity } = options;
  if (policy === 'keep') return jpeg.length <= maxBytes ? jpeg : undefined;

  const { segments, scanStart } = readJpegHead(memoryBytes(jpeg));
  const end = endOfJpeg(jpeg, scanStart);
  const strip = policy === 'strip';
  const kept = segments.filter(
    (segment) => describesPixels(segment) || (!strip && segment.marker === MARKER.comment),
  );
  // A JFIF segment declares YCbCr, so one must not be added to a file that has none.
  const jfif = segments.some(({ marker }) => marker === MARKER.jfif);
  const metadata = remainingMetadata(original, strip, notices);
  const start = jpegStart(metadata, notices, jfif);
  const copy = Buffer.concat([...start, ...kept.map(segmentBytes), jpeg.subarray(scanStart, end)]);
  if (copy.length > maxBytes) return undefined;
  if (strip && metadata.exif) {
    notices.add(
      'The JPEG was not encoded again, so the tag that turns it upright was kept. Give a quality to turn its pixels instead.',
    );
  }
  if (!strip && jpeg.length - end >= MIN_APPENDIX_BYTES) {
    notices.add(
      'What followed the picture, such as a gain map or a video, may hold a location and was not kept.',
    );
  }
  return copy;
}
