import { boxesIn, contentsOf, descend, type Box } from '../common/bytes/boxes';
import { memoryBytes, peek, type ByteSource } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import { fieldOf, numberOf, numbersOf, TAG, type Directory } from '../common/directories/fields';
import { DirectoryReader } from '../common/directories/read-directories';
import { readExif } from '../common/metadata/exif';
import { xmpText } from '../common/metadata/xmp';
import { metadataFromJpeg } from '../jpeg/read-metadata';
import { readJpegHead } from '../jpeg/segments';
import { directoriesOf, holdsSensorData, type Container } from './recognise';

/** Some bytes of the file. */
export interface Span {
  readonly start: number;
  readonly length: number;
}

/** What is read of a RAW file without LibRaw. */
export interface Contents {
  /** As the first directory of EXIF. */
  readonly root?: Directory | undefined;
  readonly xmp?: string | undefined;
  /** That of the sensor's data, in a file that is a TIFF. */
  readonly sensor?: Directory | undefined;
  /** Where the camera may have put JPEGs. */
  readonly previews: readonly Span[];
}

const PANASONIC_PREVIEW = 0x2e;
const RAF_PREVIEW_AT = 84;
const UUIDS = {
  canon: '85c0b687820f11e08111f4ce462b6a48',
  xmp: 'be7acfcb97a942e89c71999491e3afac',
  preview: 'eaf42b5e1c984b88b9fbb7dc406e4d16',
};
const UUID_BYTES = 16;
/** From the UUID of a CR3's preview, past the header of the box within, to the JPEG. */
const CR3_PREVIEW_AT = 48;
/** A JPEG's metadata is within this of its start. */
const JPEG_HEAD_BYTES = 2 ** 18;

function insideJpeg(source: ByteSource, { start, length }: Span): Pick<Contents, 'root' | 'xmp'> {
  const jpeg = memoryBytes(peek(source, start, Math.min(length, JPEG_HEAD_BYTES)));
  const { exif, xmp } = unlessDamaged(() => metadataFromJpeg(jpeg, readJpegHead(jpeg))) ?? {};
  return { root: readExif(exif)?.root, xmp };
}

function previewsIn(directory: Directory): Span[] {
  const pairs = [
    [TAG.oldJpegStart, TAG.oldJpegLength],
    [TAG.stripOffsets, TAG.stripByteCounts],
  ] as const;
  return pairs.flatMap(([starts, lengths]) => {
    const [[start, ...more], length] = [numbersOf(directory, starts), numberOf(directory, lengths)];
    return start && length && more.length === 0 ? { start, length } : [];
  });
}

function tiffContents(source: ByteSource): Contents {
  const directories = directoriesOf(source);
  const [root] = directories;
  const own = {
    root,
    xmp: xmpText(fieldOf(root, TAG.xmp)?.bytes),
    sensor: directories.find((one) => holdsSensorData(one) && !numberOf(one, TAG.subfileType)),
    previews: directories.filter((one) => !holdsSensorData(one)).flatMap(previewsIn),
  };
  const { offset, bytes } = fieldOf(root, PANASONIC_PREVIEW) ?? {};
  if (!offset || !bytes) return own;
  // Panasonic keeps most of its EXIF there.
  const preview = { start: offset, length: bytes.length };
  return { ...own, root: insideJpeg(source, preview).root ?? root, previews: [preview] };
}

function rafContents(source: ByteSource): Contents {
  const place = source.read(RAF_PREVIEW_AT, 8);
  const preview = { start: place.readUInt32BE(), length: place.readUInt32BE(4) };
  return { ...insideJpeg(source, preview), previews: [preview] };
}

function cr3Contents(source: ByteSource): Contents {
  const named = (boxes: readonly Box[], uuid: string): Box | undefined =>
    boxes.find(
      ({ type, start }) =>
        type === 'uuid' && peek(source, start, UUID_BYTES).toString('hex') === uuid,
    );
  const from = ({ start, end }: Box, skipped: number): Span => ({
    start: start + skipped,
    length: end - start - skipped,
  });
  const top = boxesIn(source, 0, source.size);
  const canon = named(descend(source, top, 'moov'), UUIDS.canon);
  const parts = canon ? boxesIn(source, canon.start + UUID_BYTES, canon.end) : [];
  // Each of EXIF's directories is a TIFF of its own.
  const [root, details, place] = ['CMT1', 'CMT2', 'CMT4'].map((type) => {
    const part = contentsOf(source, parts, type);
    return part && unlessDamaged(() => new DirectoryReader(part).first());
  });
  if (details) root?.set(TAG.exif, details);
  if (place) root?.set(TAG.gps, place);
  const [xmp, preview] = [named(top, UUIDS.xmp), named(top, UUIDS.preview)];
  const packet = xmp && from(xmp, UUID_BYTES);
  return {
    root,
    xmp: packet && xmpText(source.read(packet.start, packet.length)),
    previews: preview ? [from(preview, CR3_PREVIEW_AT)] : [],
  };
}

const READERS: Partial<Record<Container, (source: ByteSource) => Contents>> = {
  tiff: tiffContents,
  raf: rafContents,
  cr3: cr3Contents,
};

/** Throws if the file's frame is broken. */
export function readContents(source: ByteSource, container: Container): Contents {
  return READERS[container]?.(source) ?? { previews: [] };
}
