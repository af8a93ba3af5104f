import type { Resolution } from '@shared/image/image-info';
import type { ByteSource } from '../byte-source';
import { ICC_PREFIX, JFIF_PREFIX, MARKER, payloads, XMP_PREFIX } from '../formats/jpeg-segments';
import type { JpegHead, Segment } from '../formats/jpeg-segments';
import type { Metadata } from '../header';
import { uprightResolution } from '../orientation';
import type { Directory } from '../tiff/fields';
import { EXIF_PREFIX, orientationOf, readExif, resolutionFrom, resolutionOf } from './exif';
import { iptcInResources, PHOTOSHOP_PREFIX } from './iptc';
import { xmpText } from './xmp';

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

export function metadataFromJpeg(_source: ByteSource, { segments }: JpegHead): Metadata {
  const [exif] = payloads(segments, MARKER.exifOrXmp, EXIF_PREFIX);
  const root = readExif(exif)?.root;
  const orientation = orientationOf(root);
  return {
    exif,
    icc: readIcc(segments),
    xmp: xmpText(payloads(segments, MARKER.exifOrXmp, XMP_PREFIX)[0]),
    iptc: iptcInResources(Buffer.concat(payloads(segments, MARKER.photoshop, PHOTOSHOP_PREFIX))),
    resolution: uprightResolution(readResolution(segments, root), orientation),
  };
}
