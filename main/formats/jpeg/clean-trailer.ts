import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import { MARKER, readJpegHead, XMP_PREFIX, type Segment } from './segments';
import type { Attachment } from '../common/metadata/metadata';
import { EXIF_PREFIX, readExif, writeExif } from '../common/metadata/exif';
import { withoutLocation } from '../common/metadata/exif-location';
import { isHarmless, segmentHoldsLocation } from './location';
import { blankVideoLocation } from '../common/metadata/mp4-location';
import { attachmentOf, partHoldsLocation, trailerParts, type TrailerPart } from './trailer';
import { xmpText } from '../common/metadata/xmp';
import { removeXmpLocation } from '../common/metadata/xmp-location';
import { parseXmp, xmlOf } from '../common/metadata/xmp-tree';

interface CleanTrailer {
  readonly bytes: Buffer;
  /** The parts that are still in it. */
  readonly kept: readonly TrailerPart[];
  /** What could not be cleaned. */
  readonly dropped: readonly Attachment[];
}

/** The segment's data with no location and at the same length, if there is such a thing. */
function cleanData(segment: Segment): Buffer | undefined {
  const { data, marker } = segment;
  const padded = (filler: string, ...parts: Buffer[]): Buffer | undefined => {
    const clean = Buffer.concat(parts);
    return clean.length > data.length
      ? undefined
      : Buffer.alloc(data.length, filler).fill(clean, 0, clean.length);
  };
  if (isHarmless(segment)) return data;
  if (startsWith(data, EXIF_PREFIX)) {
    const exif = readExif(data.subarray(EXIF_PREFIX.length));
    return (
      exif &&
      padded(
        '\0',
        Buffer.from(EXIF_PREFIX),
        writeExif({ ...exif, root: withoutLocation(exif.root) }),
      )
    );
  }
  const isXmp = startsWith(data, XMP_PREFIX);
  if (!segmentHoldsLocation(segment)) return isXmp || marker === MARKER.comment ? data : undefined;
  const root = isXmp ? parseXmp(xmpText(data.subarray(XMP_PREFIX.length)) ?? '') : undefined;
  if (root) removeXmpLocation(root);
  return root && padded(' ', Buffer.from(XMP_PREFIX + xmlOf(root)));
}

function blankPictureLocation(picture: Buffer): void {
  for (const segment of readJpegHead(memoryBytes(picture)).segments) {
    const clean = cleanData(segment);
    if (clean) segment.data.set(clean);
    else segment.data.fill(0);
  }
}

/** False if nothing of it could stay. */
function blankLocation(part: TrailerPart): boolean {
  const { kind, bytes } = part;
  if (kind === 'video') return blankVideoLocation(bytes);
  if (kind === 'picture') blankPictureLocation(bytes);
  // Much data of an unknown kind could hold the place in a form that no search finds.
  return (
    kind === 'picture' || !(partHoldsLocation(part) || (kind === 'unknown' && attachmentOf(part)))
  );
}

/** Everything stays where it is, since each maker has pointers of its own into a trailer. */
export function cleanTrailer(trailer: Buffer): CleanTrailer {
  const bytes = Buffer.from(trailer);
  const [kept, dropped] = [[] as TrailerPart[], new Set<Attachment>()];
  for (const part of trailerParts(bytes)) {
    if (blankLocation(part)) {
      kept.push(part);
      continue;
    }
    const attachment = attachmentOf(part);
    if (attachment) dropped.add(attachment);
    part.bytes.fill(0);
  }
  return { bytes, kept, dropped: [...dropped] };
}
