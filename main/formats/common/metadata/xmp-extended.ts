import { createHash } from 'node:crypto';
import { MARKER, MAX_SEGMENT_DATA, payloads, XMP_PREFIX } from '../../jpeg/segments';
import type { Segment } from '../../jpeg/segments';
import { decodeText } from './decode-text';
import { addDescription, addProperty, copyProperty, emptyXmp, packetOf } from './xmp-tree';
import { parseXmp, propertiesIn, removeProperty, xmlOf } from './xmp-tree';

/** XMP that outgrows one JPEG segment goes on in a second packet, which is named by its digest. */
export const EXTENDED_XMP_PREFIX = 'http://ns.adobe.com/xmp/extension/\0';
export const EXTENSION_POINTER = { prefix: 'xmpNote', name: 'HasExtendedXMP' } as const;
const MAX_STANDARD_XMP_BYTES = 65_502;

const DIGEST_BYTES = 32;
/** The digest, the whole length and the offset of the piece. */
const HEADER_BYTES = DIGEST_BYTES + 8;
const PIECE_BYTES = MAX_SEGMENT_DATA - EXTENDED_XMP_PREFIX.length - HEADER_BYTES;
const POINTER_ROOM = 400;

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

function digestOf(extendedXmp: string): string {
  return createHash('md5').update(extendedXmp).digest('hex').toUpperCase();
}

/** Moves the longest properties to an extension until the rest fits. Undefined if it never does. */
export function splitXmp(xmp: string): { xmp: string; extendedXmp?: string } | undefined {
  let excess = Buffer.byteLength(xmp) - MAX_STANDARD_XMP_BYTES;
  if (excess <= 0) return { xmp };
  const [root, extension] = [parseXmp(xmp), emptyXmp()];
  if (!root) return undefined;
  const description = addDescription(extension);
  const longestFirst = propertiesIn(root)
    .map((property) => ({ property, length: Buffer.byteLength(xmlOf(property)) }))
    .sort((a, b) => b.length - a.length);
  for (const { property, length } of longestFirst) {
    copyProperty(property, description);
    removeProperty(property);
    excess -= length;
    // On its own a property repeats its namespaces, so the estimate is checked.
    if (excess < 0)
      excess = Buffer.byteLength(packetOf(root)) + POINTER_ROOM - MAX_STANDARD_XMP_BYTES;
    if (excess <= 0) break;
  }
  const extendedXmp = xmlOf(extension);
  addProperty(addDescription(root), EXTENSION_POINTER, [digestOf(extendedXmp)]);
  const standard = packetOf(root);
  return Buffer.byteLength(standard) <= MAX_STANDARD_XMP_BYTES
    ? { xmp: standard, extendedXmp }
    : undefined;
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
