import { startsWith } from '../../common/bytes/byte-source';
import { truncated } from '../../common/bytes/decode-error';

/** Tagged data of a layer, or of the file. */
export interface Block {
  readonly key: string;
  readonly data: Buffer;
}

export interface Channel {
  readonly id: number;
  /** Begins with the kind of compression. */
  readonly data: Buffer;
}

/** A layer as its bytes. A group is two of these, with its layers between them. */
export interface LayerRecord {
  readonly bounds: Buffer;
  readonly channels: readonly Channel[];
  /** The blend mode, opacity, clipping and flags. */
  readonly settings: Buffer;
  readonly mask: Buffer;
  readonly ranges: Buffer;
  readonly name: Buffer;
  readonly blocks: readonly Block[];
}

export interface LayerList {
  /** From the bottom up. */
  readonly records: readonly LayerRecord[];
  /** Whether the merged picture has an alpha channel. */
  readonly transparent: boolean;
}

export interface LayerSection extends LayerList {
  readonly overlay: Buffer;
  readonly blocks: readonly Block[];
}

export const RUN_LENGTH = 1;
/** In a PSB file these have lengths of eight bytes, whatever their signature. */
const LONG_KEYS = /^(?:LMsk|Lr16|Lr32|Layr|Mt16|Mt32|Mtrn|Alph|FMsk|lnk2|FEid|FXid|PxSD)$/;
const LAYER_KEYS = /^(?:Layr|Lr16|Lr32)$/;
const TRANSPARENCY_KEYS = /^Mt(?:rn|16|32)$/;

export class Cursor {
  #at = 0;

  constructor(private readonly bytes: Buffer) {}

  get rest(): Buffer {
    return this.bytes.subarray(this.#at);
  }

  take(length: number): Buffer {
    if (this.#at + length > this.bytes.length) throw truncated();
    return this.bytes.subarray(this.#at, (this.#at += length));
  }

  /** No length is over 4 GB. */
  length(long: boolean = false): number {
    return this.take(long ? 8 : 4).readUInt32BE(long ? 4 : 0);
  }

  sized(long: boolean = false): Buffer {
    return this.take(this.length(long));
  }
}

export function integer(value: number, bytes: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  if (value < 0) buffer.writeIntBE(value, 0, bytes);
  else buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

export function padded(data: Buffer, multiple: number): Buffer {
  const extra = (multiple - (data.length % multiple)) % multiple;
  return extra > 0 ? Buffer.concat([data, Buffer.alloc(extra)]) : data;
}

export function sized(...parts: readonly Buffer[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([integer(length, 4), ...parts]);
}

export function resourceOf(id: number, data: Buffer): Buffer {
  return Buffer.concat([
    Buffer.from('8BIM'),
    integer(id, 2),
    integer(0, 2),
    padded(sized(data), 2),
  ]);
}

export function blockOf({ blocks }: Pick<LayerRecord, 'blocks'>, keys: RegExp): Block | undefined {
  return blocks.find(({ key }) => keys.test(key));
}

function readBlocks(cursor: Cursor, large: boolean): Block[] {
  const blocks: Block[] = [];
  while (cursor.rest.length >= 12) {
    const long = startsWith(cursor.rest, '8B64');
    if (long || startsWith(cursor.rest, '8BIM')) {
      const key = cursor.take(8).toString('latin1', 4);
      // A short length that is followed by data cannot be told from a long one, unless it is zero.
      const looksLong = cursor.rest.readUInt32BE() === 0 && !startsWith(cursor.rest, '8B', 4);
      const isLong = LONG_KEYS.test(key) || (looksLong && cursor.rest.length >= 8);
      blocks.push({ key, data: cursor.sized(long || (large && isLong)) });
    } else cursor.take(1); // Programs differ in how they pad.
  }
  return blocks;
}

/** A PSB file gives the length of each packed row in four bytes, and a PSD file in two. */
function withShortRows(data: Buffer): Buffer {
  if (data.length < 2 || data.readUInt16BE() !== RUN_LENGTH) return data;
  const lengths: Buffer[] = [];
  let at = 2;
  for (let packed = 0; at + packed < data.length; at += 4) {
    packed += data.readUInt32BE(at);
    lengths.push(integer(data.readUInt32BE(at), 2));
  }
  return Buffer.concat([data.subarray(0, 2), ...lengths, data.subarray(at)]);
}

/** The records are as a PSD file has them, even if they come from a `large` one. */
export function readLayerList(bytes: Buffer, large: boolean = false): LayerList {
  const cursor = new Cursor(bytes);
  const count = bytes.length > 0 ? cursor.take(2).readInt16BE() : 0;
  const heads = Array.from({ length: Math.abs(count) }, () => {
    const bounds = cursor.take(16);
    const channels = Array.from({ length: cursor.take(2).readUInt16BE() }, () => ({
      id: cursor.take(2).readInt16BE(),
      length: cursor.length(large),
    }));
    const [settings, extra] = [cursor.take(12), new Cursor(cursor.sized())];
    const [mask, ranges] = [extra.sized(), extra.sized()];
    const name = extra.take(extra.take(1).readUInt8());
    return { bounds, channels, settings, mask, ranges, name, blocks: readBlocks(extra, large) };
  });
  const records = heads.map((head) => ({
    ...head,
    channels: head.channels.map(({ id, length }) => {
      const data = cursor.take(length);
      return { id, data: large ? withShortRows(data) : data };
    }),
  }));
  return { records, transparent: count < 0 };
}

export function writeLayerList({ records, transparent }: LayerList): Buffer {
  const heads = records.flatMap(({ bounds, channels, settings, mask, ranges, name, blocks }) => [
    bounds,
    integer(channels.length, 2),
    ...channels.flatMap(({ id, data }) => [integer(id, 2), integer(data.length, 4)]),
    settings,
    sized(
      sized(mask),
      sized(ranges),
      padded(Buffer.concat([integer(name.length, 1), name]), 4),
      ...blocks.flatMap(({ key, data }) => [
        Buffer.from(`8BIM${key}`, 'latin1'),
        sized(padded(data, 2)),
      ]),
    ),
  ]);
  const pixels = records.flatMap(({ channels }) => channels.map(({ data }) => data));
  const count = integer(transparent ? -records.length : records.length, 2);
  return padded(Buffer.concat([count, ...heads, ...pixels]), 4);
}

export function readLayerSection(bytes: Buffer, large: boolean = false): LayerSection {
  const cursor = new Cursor(bytes);
  const shallow = bytes.length > 0 ? cursor.sized(large) : bytes;
  const hasOverlay = cursor.rest.length >= 4 && !startsWith(cursor.rest, '8B');
  const overlay = hasOverlay ? cursor.sized() : Buffer.alloc(0);
  const blocks = readBlocks(cursor, large);
  const list = readLayerList(blockOf({ blocks }, LAYER_KEYS)?.data ?? shallow, large);
  return {
    records: list.records,
    transparent: list.transparent || blockOf({ blocks }, TRANSPARENCY_KEYS) !== undefined,
    overlay,
    blocks: blocks.filter(({ key }) => !LAYER_KEYS.test(key) && !TRANSPARENCY_KEYS.test(key)),
  };
}

/** Layers of more than 8 bits go in a block. */
export function writeLayerSection(section: LayerSection, bits: number): Buffer {
  const [list, none] = [writeLayerList(section), Buffer.alloc(0)];
  const deep = [
    ...(section.transparent ? [{ key: `Mt${bits}`, data: none }] : []),
    { key: `Lr${bits}`, data: list },
  ];
  return Buffer.concat([
    sized(bits > 8 ? none : list),
    sized(section.overlay),
    ...[...(bits > 8 ? deep : []), ...section.blocks].flatMap(({ key, data }) => [
      Buffer.from(`8BIM${key}`, 'latin1'),
      padded(sized(data), 4),
    ]),
  ]);
}
