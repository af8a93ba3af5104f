import type { Matrix3 } from '@shared/base/geometry/matrix';
import { applyAffine, chain, isWholeMove } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { clamp, type Size } from '@shared/base/geometry/rect';
import { bufferOf, startsWith } from '../bytes/byte-source';
import type { Metadata } from './metadata';
import { iptcHoldsLocation } from './iptc';
import { bytesHoldLocation } from './location-scan';

export const PHOTOSHOP_PREFIX = 'Photoshop 3.0\0';
export const RESOURCE = { resolution: 0x3ed, iptc: 0x404 } as const;

export interface Resource {
  readonly id: number;
  readonly data: Buffer;
  /** With its header and padding. */
  readonly bytes: Buffer;
}

const SIGNATURE = '8BIM';
/** The caption, copyright flag and addresses, and the settings for printing. */
const LASTING = [0x3f0, 0x40a, 0x40b, 0x41b, 0x3f3, 0x426, 0x42f, 0x43a, 0x43b, 0x2710];
/** Guides, the shape of a pixel, the measurement scale, and the shapes that paths were drawn as. */
const PLACED = [0x408, 0x428, 0x432, 0xbb8];
const CLIPPING_PATH_NAME = 0xbb7;
const PATH_RECORD_BYTES = 26;
/** The kinds of record that hold a knot: three points, as fractions of the height and the width. */
const KNOTS = [1, 2, 4, 5];
const FIXED_ONE = 2 ** 24;

export function resourcesIn(block: Uint8Array | undefined): Resource[] {
  const bytes = bufferOf(block ?? new Uint8Array());
  const resources: Resource[] = [];
  for (let at = 0; at + 12 <= bytes.length && startsWith(bytes, SIGNATURE, at);) {
    const start = at + 10 + ((bytes.readUInt8(at + 6) + 2) & ~1);
    if (start > bytes.length) break;
    const length = bytes.readUInt32BE(start - 4);
    const end = start + length + (length % 2);
    const [id, data] = [bytes.readUInt16BE(at + 4), bytes.subarray(start, start + length)];
    resources.push({ id, data, bytes: bytes.subarray(at, end) });
    at = end;
  }
  return resources;
}

export function resourceIn(block: Uint8Array | undefined, id: number): Buffer | undefined {
  return resourcesIn(block).find((resource) => resource.id === id)?.data;
}

export function joinResources(resources: readonly Resource[]): Buffer | undefined {
  return resources.length > 0 ? Buffer.concat(resources.map(({ bytes }) => bytes)) : undefined;
}

export function resourcesWithIptc({
  iptc,
  photoshop = Buffer.alloc(0),
}: Pick<Metadata, 'iptc' | 'photoshop'>): Uint8Array {
  if (!iptc) return photoshop;
  const header = Buffer.alloc(12);
  header.write(SIGNATURE);
  header.writeUInt16BE(RESOURCE.iptc, 4);
  header.writeUInt32BE(iptc.length, 8);
  return Buffer.concat([header, iptc, Buffer.alloc(iptc.length % 2), photoshop]);
}

/** The work path, or a saved one such as a clipping path. */
export function isPath({ id }: Resource): boolean {
  return id === 0x401 || (id >= 0x7d0 && id <= 0xbb5);
}

/** In place. `mapping` is in fractions of the canvas. */
export function movePathRecords(moved: Buffer, mapping: Matrix3): void {
  const fixed = (value: number): number =>
    clamp(Math.round(value * FIXED_ONE), -(2 ** 31), 2 ** 31 - 1);
  for (let record = 0; record + PATH_RECORD_BYTES <= moved.length; record += PATH_RECORD_BYTES) {
    if (!KNOTS.includes(moved.readUInt16BE(record))) continue;
    for (const at of [record + 2, record + 10, record + 18]) {
      const { x, y } = applyAffine(mapping, {
        x: moved.readInt32BE(at + 4) / FIXED_ONE,
        y: moved.readInt32BE(at) / FIXED_ONE,
      });
      moved.writeInt32BE(fixed(y), at);
      moved.writeInt32BE(fixed(x), at + 4);
    }
  }
}

function movedPath({ id, data, bytes: original }: Resource, mapping: Matrix3): Resource {
  const bytes = Buffer.from(original);
  const moved = bytes.subarray(data.byteOffset - original.byteOffset).subarray(0, data.length);
  movePathRecords(moved, mapping);
  return { id, data: moved, bytes };
}

/**
 * What stays true of a picture of size `to`, whose pixels `mapping` brings from one of size `from`.
 * The rest are thumbnails, the state of layers, and twins of metadata that is kept elsewhere.
 */
export function updateResources(
  resources: readonly Resource[],
  { from, to, mapping }: { from: Size; to: Size; mapping: Matrix3 | undefined },
): Resource[] {
  return resources.flatMap((resource) => {
    if (LASTING.includes(resource.id)) return [resource];
    if (!mapping) return [];
    if (resource.id === CLIPPING_PATH_NAME) return [resource];
    if (PLACED.includes(resource.id)) return isWholeMove(mapping) ? [resource] : [];
    const inFractions = chain(
      scaling(from.width, from.height),
      mapping,
      scaling(1 / to.width, 1 / to.height),
    );
    return isPath(resource) ? [movedPath(resource, inFractions)] : [];
  });
}

/** Thumbnails, and the IPTC records, EXIF and XMP, with the digest that ties them together. */
export function isKeptApart({ id }: Resource): boolean {
  return [0x409, 0x40c, RESOURCE.iptc, 0x422, 0x423, 0x424, 0x425].includes(id);
}

export function resourceHoldsLocation({ id, data }: Resource): boolean {
  return id === RESOURCE.iptc ? iptcHoldsLocation(data) : bytesHoldLocation(data);
}

export function resourcesHoldLocation(block: Uint8Array): boolean {
  return resourcesIn(block).some(resourceHoldsLocation);
}
