import { decodeText } from '../common/metadata/decode-text';
import { digestOf } from '../common/metadata/xmp-extended';
import { MARKER, MAX_SEGMENT_DATA, payloads, XMP_PREFIX, type Segment } from './segments';

export const EXTENDED_XMP_PREFIX = 'http://ns.adobe.com/xmp/extension/\0';

const DIGEST_BYTES = 32;
/** The digest, the whole length and the offset of the piece. */
const HEADER_BYTES = DIGEST_BYTES + 8;
const PIECE_BYTES = MAX_SEGMENT_DATA - EXTENDED_XMP_PREFIX.length - HEADER_BYTES;

/** Each extension, by its digest. */
export function joinExtendedXmp(segments: readonly Segment[]): Map<string, string> {
  const pieces = new Map<string, Buffer[]>();
  const inOrder = payloads(segments, MARKER.exifOrXmp, EXTENDED_XMP_PREFIX)
    .filter(({ length }) => length > HEADER_BYTES)
    .sort((a, b) => a.readUInt32BE(HEADER_BYTES - 4) - b.readUInt32BE(HEADER_BYTES - 4));
  for (const piece of inOrder) {
    const digest = piece.toString('latin1', 0, DIGEST_BYTES);
    pieces.set(digest, [...(pieces.get(digest) ?? []), piece.subarray(HEADER_BYTES)]);
  }
  return new Map([...pieces].map(([digest, all]) => [digest, decodeText(Buffer.concat(all))]));
}

export function xmpSegments(xmp: string | undefined, extendedXmp = ''): Segment[] {
  if (!xmp) return [];
  const bytes = Buffer.from(extendedXmp);
  const digest = extendedXmp && digestOf(extendedXmp);
  const pieces = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, index) => {
    const header = Buffer.from(EXTENDED_XMP_PREFIX + digest + '\0'.repeat(8));
    header.writeUInt32BE(bytes.length, header.length - 8);
    header.writeUInt32BE(index * PIECE_BYTES, header.length - 4);
    return Buffer.concat([header, bytes.subarray(index * PIECE_BYTES, (index + 1) * PIECE_BYTES)]);
  });
  return [Buffer.from(XMP_PREFIX + xmp), ...pieces].map((data) => ({
    marker: MARKER.exifOrXmp,
    data,
  }));
}
