import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { boxesIn, contentsOf, descend, unsigned, type Box } from '../common/bytes/boxes';

interface Reference {
  readonly type: string;
  readonly from: number;
  readonly to: readonly number[];
}

/** The items of a HEIF file, by their numbers. */
export interface Items {
  readonly primary: number;
  readonly properties: readonly Box[];
  /** Each item's positions in `properties`, from 1, with `ESSENTIAL` added to some. */
  readonly associations: ReadonlyMap<number, readonly number[]>;
  readonly references: readonly Reference[];
  /** Pictures in their own right, other than the primary one. */
  readonly otherPictures: number;
}

const ESSENTIAL = 0x8000;
const HIDDEN_FLAG = 1;
const PICTURE_TYPES = ['av01', 'hvc1', 'avc1', 'vvc1', 'jpeg', 'grid', 'iden', 'iovl'];

/** Later versions of a box have longer numbers. */
function numberBytes(box: ByteSource, firstLongVersion = 1): number {
  return unsigned(box, 0, 1) < firstLongVersion ? 2 : 4;
}

function numbersAt(box: ByteSource, at: number, count: number, length: number): number[] {
  const all = box.read(at, count * length);
  return Array.from({ length: count }, (_, index) => all.readUIntBE(index * length, length));
}

function readAssociations(box: ByteSource | undefined): Items['associations'] {
  const found = new Map<number, number[]>();
  if (!box) return found;
  const [idBytes, long] = [numberBytes(box), unsigned(box, 3, 1) & 1];
  for (let at = 8; at < box.size;) {
    const count = unsigned(box, at + idBytes, 1);
    const entries = numbersAt(box, at + idBytes + 1, count, 1 + long);
    const widened = (entry: number): number => (entry & 0x80 ? ESSENTIAL : 0) + (entry & 0x7f);
    found.set(unsigned(box, at, idBytes), long ? entries : entries.map(widened));
    at += idBytes + 1 + count * (1 + long);
  }
  return found;
}

export function associationsBytes(associations: Items['associations']): Buffer {
  const entries = [...associations].map(([item, positions]) => {
    const entry = Buffer.alloc(5 + 2 * positions.length);
    entry.writeUInt32BE(item);
    entry[4] = positions.length;
    positions.forEach((position, index) => entry.writeUInt16BE(position, 5 + 2 * index));
    return entry;
  });
  // The version with long item numbers, and the flag for long positions.
  const head = Buffer.of(1, 0, 0, 1, 0, 0, 0, 0);
  head.writeUInt32BE(entries.length, 4);
  return Buffer.concat([head, ...entries]);
}

function readReferences(box: ByteSource | undefined): Reference[] {
  if (!box) return [];
  const length = numberBytes(box);
  return boxesIn(box, 4, box.size).map(({ type, start }) => ({
    type,
    from: unsigned(box, start, length),
    to: numbersAt(box, start + length + 2, unsigned(box, start + length, 2), length),
  }));
}

function visiblePictures(box: ByteSource | undefined): number[] {
  if (!box) return [];
  return boxesIn(box, 4 + numberBytes(box), box.size).flatMap(({ start, end }) => {
    const entry = memoryBytes(box.read(start, end - start));
    if (unsigned(entry, 0, 1) < 2 || unsigned(entry, 3, 1) & HIDDEN_FLAG) return [];
    const length = numberBytes(entry, 3);
    const type = entry.read(6 + length, 4).toString('latin1');
    return PICTURE_TYPES.includes(type) ? [unsigned(entry, 4, length)] : [];
  });
}

/** Undefined for a file that has only a film. */
export function readItems(source: ByteSource, meta: readonly Box[]): Items | undefined {
  const named = contentsOf(source, meta, 'pitm');
  if (!named) return undefined;
  const primary = unsigned(named, 4, numberBytes(named));
  const references = readReferences(contentsOf(source, meta, 'iref'));
  const alternatives = descend(source, meta, 'grpl')
    .filter(({ type }) => type === 'altr')
    .map(({ start }) => numbersAt(source, start + 12, unsigned(source, start + 8, 4), 4))
    .filter((group) => group.includes(primary));
  // Tiles, gain maps, alpha, depth and thumbnails are parts of another picture.
  const parts = references.flatMap(({ type, from, to }) =>
    type === 'dimg' ? to : type === 'auxl' || type === 'thmb' ? [from] : [],
  );
  const covered = new Set([primary, ...alternatives.flat(), ...parts]);
  const pictures = visiblePictures(contentsOf(source, meta, 'iinf'));
  return {
    primary,
    references,
    properties: descend(source, meta, 'iprp', 'ipco'),
    associations: readAssociations(contentsOf(source, descend(source, meta, 'iprp'), 'ipma')),
    otherPictures: pictures.filter((item) => !covered.has(item)).length,
  };
}

export function propertyAt({ properties }: Items, position: number): Box | undefined {
  return properties[(position % ESSENTIAL) - 1];
}
