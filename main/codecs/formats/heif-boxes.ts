import type { CodePoints } from '@shared/color/cicp';
import { memoryBytes, peek, startsWith, type ByteSource } from '../byte-source';
import { checkClaimedSize, damaged, truncated } from '../decode-error';

export interface Box {
  readonly type: string;
  /** Of its contents. */
  readonly start: number;
  readonly end: number;
}

/** What libvips does not tell of a HEIF or AVIF file. */
interface HeifStructure {
  readonly codePoints: CodePoints | undefined;
  /** The length of its animation, or 0. */
  readonly sequenceFrames: number;
}

const AVIF_BRANDS = ['avif', 'avis'];
const HEIC_BRANDS = ['heic', 'heix', 'heim', 'heis', 'hevc', 'hevx', 'mif1', 'msf1'];
const VERSION_AND_FLAGS_BYTES = 4;
const MAX_BOXES = 100_000;

export function heifFormat(source: ByteSource): 'avif' | 'heic' | undefined {
  const start = peek(source, 0, 256);
  if (!startsWith(start, 'ftyp', 4)) return undefined;
  const brands: string[] = start.toString('latin1', 8, start.readUInt32BE(0)).match(/.{4}/gs) ?? [];
  if (AVIF_BRANDS.some((brand) => brands.includes(brand))) return 'avif';
  return HEIC_BRANDS.some((brand) => brands.includes(brand)) ? 'heic' : undefined;
}

export function boxesIn(source: ByteSource, from: number, to: number): Box[] {
  const boxes: Box[] = [];
  for (let at = from; at + 8 <= to && boxes.length < MAX_BOXES;) {
    const head = source.read(at, 8);
    const [short, type] = [head.readUInt32BE(0), head.toString('latin1', 4)];
    const start = at + (short === 1 ? 16 : 8);
    const end =
      at + (short === 1 ? Number(source.read(at + 8, 8).readBigUInt64BE()) : short || to - at);
    if (end > to || end < start) {
      // Some phones append data of their own after the last box.
      if (type !== 'mdat' && boxes.some((box) => box.type === 'mdat')) break;
      throw end > source.size ? truncated() : damaged('its boxes overlap');
    }
    boxes.push({ type, start, end });
    at = end;
  }
  return boxes;
}

function descend(source: ByteSource, boxes: readonly Box[], ...path: string[]): readonly Box[] {
  return path.reduce((level, type) => {
    const box = level.find((candidate) => candidate.type === type);
    const skipped = type === 'meta' ? VERSION_AND_FLAGS_BYTES : 0;
    return box ? boxesIn(source, box.start + skipped, box.end) : [];
  }, boxes);
}

function contentsOf(
  source: ByteSource,
  boxes: readonly Box[],
  type: string,
): ByteSource | undefined {
  const box = boxes.find((candidate) => candidate.type === type);
  return box && memoryBytes(source.read(box.start, box.end - box.start));
}

function unsigned(source: ByteSource, at: number, length: number): number {
  return source.read(at, length).readUIntBE(0, length);
}

/** The positions, from 1, of the properties that belong to an item. */
function propertyIndices(associations: ByteSource, item: number): number[] {
  const idBytes = unsigned(associations, 0, 1) === 0 ? 2 : 4;
  const indexBytes = unsigned(associations, 3, 1) & 1 ? 2 : 1;
  for (let at = 8; at < associations.size;) {
    const count = unsigned(associations, at + idBytes, 1);
    const first = at + idBytes + 1;
    if (unsigned(associations, at, idBytes) === item) {
      // The top bit only marks a property as essential.
      const index = (_: unknown, position: number): number =>
        unsigned(associations, first + position * indexBytes, indexBytes) %
        2 ** (indexBytes * 8 - 1);
      return Array.from({ length: count }, index);
    }
    at = first + count * indexBytes;
  }
  return [];
}

function primaryProperties(source: ByteSource, meta: readonly Box[]): Box[] {
  const primary = contentsOf(source, meta, 'pitm');
  const associations = contentsOf(source, descend(source, meta, 'iprp'), 'ipma');
  if (!primary || !associations) return [];
  const item = unsigned(primary, VERSION_AND_FLAGS_BYTES, unsigned(primary, 0, 1) === 0 ? 2 : 4);
  const all = descend(source, meta, 'iprp', 'ipco');
  return propertyIndices(associations, item).flatMap((index) => all[index - 1] ?? []);
}

export function readHeifStructure(source: ByteSource): HeifStructure {
  const top = boxesIn(source, 0, source.size);
  const properties = primaryProperties(source, descend(source, top, 'meta'));
  const extent = contentsOf(source, properties, 'ispe');
  if (extent) checkClaimedSize({ width: unsigned(extent, 4, 4), height: unsigned(extent, 8, 4) });
  const color = properties.find(
    ({ type, start }) => type === 'colr' && startsWith(peek(source, start, 4), 'nclx'),
  );
  const sizes = contentsOf(
    source,
    descend(source, top, 'moov', 'trak', 'mdia', 'minf', 'stbl'),
    'stsz',
  );
  return {
    codePoints: color && {
      primaries: unsigned(source, color.start + 4, 2),
      transfer: unsigned(source, color.start + 6, 2),
    },
    sequenceFrames: sizes ? unsigned(sizes, 8, 4) : 0,
  };
}
