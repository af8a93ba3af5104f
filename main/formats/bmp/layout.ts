import type { Size } from '@shared/base/geometry/rect';
import { peek, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, unsupported } from '../common/bytes/decode-error';
import type { Metadata } from '../common/metadata/metadata';
import { resolutionFrom } from '../common/metadata/exif';
import { INCHES_PER_METRE } from '../png/chunks';

export type Masks = readonly [number, number, number, number];

/** What the header of a BMP, or of a bitmap in an icon, says. */
export interface BmpLayout extends Size {
  readonly bottomUp: boolean;
  readonly bits: number;
  readonly coding: 'plain' | 'runs' | 'jpeg' | 'png';
  /** Red, green, blue and alpha within a pixel of 16 to 32 bits. */
  readonly masks: Masks;
  /** Blue, green and red, `paletteEntryBytes` apart. */
  readonly palette: Buffer;
  readonly paletteEntryBytes: number;
  readonly pixelsStart: number;
  readonly metadata: Metadata;
}

const [CORE_HEADER, INFO_HEADER, OS2_HEADER, V5_HEADER] = [12, 40, 64, 124];
const [BIT_FIELDS, ALPHA_BIT_FIELDS] = [3, 6];
const PLAIN_DEPTHS = [1, 2, 4, 8, 16, 24, 32, 64];

function codingOf(compression: number, bits: number): BmpLayout['coding'] {
  const masked = compression === BIT_FIELDS || compression === ALPHA_BIT_FIELDS;
  if (compression === 0 && PLAIN_DEPTHS.includes(bits)) return 'plain';
  if (masked && [16, 24, 32].includes(bits)) return 'plain';
  // OS/2 gave two of the numbers other meanings, which the depth tells apart.
  if (bits === [undefined, 8, 4, undefined, 24][compression]) return 'runs';
  if (compression === BIT_FIELDS && bits === 1) throw unsupported('BMP with Huffman coding');
  if (compression === 4 || compression === 5) return compression === 4 ? 'jpeg' : 'png';
  throw damaged(`BMP has no compression ${compression} with a depth of ${bits}`);
}

/** Any header, as the newest kind with zeros for what it lacks. */
function widened(stored: Buffer): Buffer {
  const header = Buffer.alloc(V5_HEADER);
  if (stored.length !== CORE_HEADER) {
    stored.copy(header, 0, 0, stored.length === OS2_HEADER ? INFO_HEADER : V5_HEADER);
    return header;
  }
  header.writeUInt32LE(stored.readUInt16LE(4), 4);
  header.writeUInt32LE(stored.readUInt16LE(6), 8);
  stored.copy(header, 12, 8, 12);
  return header;
}

function readMetadata(source: ByteSource, header: Buffer, headerStart: number): Metadata {
  const embedded = startsWith(header, 'DEBM', 56);
  return {
    icc: embedded
      ? source.read(headerStart + header.readUInt32LE(112), header.readUInt32LE(116))
      : undefined,
    resolution: resolutionFrom(
      header.readInt32LE(24),
      header.readInt32LE(28),
      1 / INCHES_PER_METRE,
    ),
  };
}

/** Without `pixelsStart` it is an icon: its pixels follow the palette, and its height is doubled. */
export function readBmpLayout(
  source: ByteSource,
  headerStart: number,
  pixelsStart?: number,
): BmpLayout {
  const headerBytes = source.read(headerStart, 4).readUInt32LE();
  if (headerBytes < CORE_HEADER || headerBytes > V5_HEADER)
    throw damaged('its header is of no known kind');
  const header = widened(source.read(headerStart, headerBytes));
  const [width, signedHeight] = [header.readInt32LE(4), header.readInt32LE(8)];
  const icon = pixelsStart === undefined;
  const height = Math.abs(signedHeight) >>> (icon ? 1 : 0);
  checkClaimedSize({ width, height });
  const [bits, compression] = [header.readUInt16LE(14), header.readUInt32LE(16)];
  const coding = codingOf(compression, bits);

  let masks: Masks =
    bits === 16
      ? [0x7c00, 0x3e0, 0x1f, 0]
      : [0xff0000, 0xff00, 0xff, icon && bits === 32 ? 0xff000000 : 0];
  let paletteStart = headerStart + headerBytes;
  if (coding === 'plain' && compression !== 0) {
    const count = compression === ALPHA_BIT_FIELDS || headerBytes >= 56 ? 4 : 3;
    const stored = source.read(headerStart + INFO_HEADER, count * 4);
    const mask = (index: number): number => (index < count ? stored.readUInt32LE(index * 4) : 0);
    masks = [mask(0), mask(1), mask(2), mask(3)];
    if (masks.every((value) => value === 0)) throw damaged('its channel masks are empty');
    paletteStart = Math.max(paletteStart, headerStart + INFO_HEADER + stored.length);
  }

  const paletteEntryBytes = headerBytes === CORE_HEADER ? 3 : 4;
  const paletteBytes = (header.readUInt32LE(32) || (bits <= 8 ? 2 ** bits : 0)) * paletteEntryBytes;
  const start = pixelsStart ?? paletteStart + paletteBytes;
  if (start < paletteStart) throw damaged('its pixels begin inside its header');
  return {
    width,
    height,
    bottomUp: signedHeight > 0,
    bits,
    coding,
    masks,
    palette: peek(source, paletteStart, Math.min(paletteBytes, start - paletteStart, 1024)),
    paletteEntryBytes,
    pixelsStart: start,
    metadata: readMetadata(source, header, headerStart),
  };
}

export function bmpRowBytes(width: number, bits: number): number {
  return Math.ceil((width * bits) / 32) * 4;
}
