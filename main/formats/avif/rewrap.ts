import { boxBytes, boxesIn, contentsOf, descend } from '../common/bytes/boxes';
import { memoryBytes } from '../common/bytes/byte-source';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { OpenedImage } from '../common/codec/opened-image';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { writeExif } from '../common/metadata/exif';
import { readItems } from '../heic/items';
import { DESCRIBING_ITEMS, itemsData, itemTypes } from '../heic/read-metadata';

interface Item {
  readonly id: number;
  /** Its whole `infe` box. */
  readonly entry: Buffer;
  readonly data: Buffer;
}

/** The version and the flags of a box, where both are 0. */
const PLAIN = Buffer.alloc(4);
const HIDDEN_ENTRY = Buffer.of(2, 0, 0, 1);
const MAX_ID = 0xffff;
const REBUILT = ['iinf', 'iloc', 'iref', 'idat'];

const shorts = (...values: number[]): Buffer =>
  Buffer.from(Uint16Array.from(values).buffer).swap16();
const longs = (...values: number[]): Buffer =>
  Buffer.from(Uint32Array.from(values).buffer).swap32();

/** Numbered from `first`. */
function describingItems({ exif, xmp }: OutputMetadata, first: number): Item[] {
  const all = [
    // EXIF begins with the offset of its header.
    ...(exif ? [{ kind: 'Exif\0', data: Buffer.concat([longs(0), writeExif(exif)]) }] : []),
    ...(xmp ? [{ kind: 'mime\0application/rdf+xml\0', data: Buffer.from(xmp) }] : []),
  ];
  return all.map(({ kind, data }, place) => {
    const id = first + place;
    return { id, data, entry: boxBytes('infe', HIDDEN_ENTRY, shorts(id, 0), Buffer.from(kind)) };
  });
}

/** Each in one piece, one after another from `start`. */
function locations(items: readonly Item[], start: number): Buffer {
  let end = start;
  const entries = items.flatMap(({ id, data: { length } }) => [
    shorts(id, 0, 1),
    longs((end += length) - length, length),
  ]);
  // Offsets and lengths take four bytes each.
  return boxBytes('iloc', PLAIN, shorts(0x4400, items.length), ...entries);
}

/** The file's own compressed pictures, with other metadata. Writes nothing for one that holds more. */
export async function rewrapAvif(
  file: Buffer,
  { info, metadata: own }: OpenedImage,
  metadata: OutputMetadata,
  sink: Sink,
): Promise<void> {
  const source = memoryBytes(file);
  const top = boxesIn(source, 0, file.length);
  const meta = descend(source, top, 'meta');
  const found = readItems(source, meta);
  const isPlain =
    !own.attachments?.length && !info.unreadFrames && !top.some(({ type }) => type === 'moov');
  if (!found || !isPlain) return;
  const part = (type: string): Buffer => {
    const box = contentsOf(source, meta, type);
    return box?.read(0, box.size) ?? Buffer.alloc(0);
  };
  const list = part('iinf');
  const types = [...itemTypes(list)];
  const entries = boxesIn(memoryBytes(list), list[0] === 0 ? 6 : 8, list.length);
  const data = new Map(itemsData(source, part('iloc'), memoryBytes(part('idat')), () => true));
  const pictures = types.flatMap(([id, type], place) => {
    const entry = list.subarray(entries[place]?.head, entries[place]?.end);
    return DESCRIBING_ITEMS.includes(type)
      ? []
      : { id, entry, data: data.get(id) ?? Buffer.alloc(0) };
  });
  const last = types.reduce((most, [id]) => Math.max(most, id), 0);
  // Groups take their numbers from the same series as items.
  const grouped = meta.some(({ type }) => type === 'grpl');
  if (grouped || last + 2 > MAX_ID || pictures.some((item) => item.data.length === 0)) return;

  const added = describingItems(metadata, last + 1);
  const items = [...pictures, ...added];
  const references = [
    ...found.references.filter(({ from }) => pictures.some(({ id }) => id === from)),
    ...added.map(({ id }) => ({ type: 'cdsc', from: id, to: [found.primary] })),
  ].map(({ type, from, to }) => boxBytes(type, shorts(from, to.length, ...to)));
  const head = (start: number): Buffer[] => [
    file.subarray(0, top[0]?.end),
    boxBytes(
      'meta',
      PLAIN,
      ...meta.flatMap(({ type, head: at, end }) =>
        REBUILT.includes(type) ? [] : file.subarray(at, end),
      ),
      locations(items, start),
      boxBytes('iinf', PLAIN, shorts(items.length), ...items.map(({ entry }) => entry)),
      ...(references.length > 0 ? [boxBytes('iref', PLAIN, ...references)] : []),
    ),
  ];
  const start = Buffer.concat([...head(0), boxBytes('mdat')]).length;
  await appendAll(sink, [...head(start), boxBytes('mdat', ...items.map((item) => item.data))]);
}
