import { memoryBytes, type ByteSource } from './byte-source';
import { damaged, truncated } from './decode-error';

export interface Box {
  readonly type: string;
  /** Where its length and type are. */
  readonly head: number;
  /** Of its contents. */
  readonly start: number;
  readonly end: number;
}

const VERSION_AND_FLAGS_BYTES = 4;
const MAX_BOXES = 100_000;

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
    boxes.push({ type, head: at, start, end });
    at = end;
  }
  return boxes;
}

export function descend(
  source: ByteSource,
  boxes: readonly Box[],
  ...path: string[]
): readonly Box[] {
  return path.reduce((level, type) => {
    const box = level.find((candidate) => candidate.type === type);
    const skipped = type === 'meta' ? VERSION_AND_FLAGS_BYTES : 0;
    return box ? boxesIn(source, box.start + skipped, box.end) : [];
  }, boxes);
}

export function contentsOf(
  source: ByteSource,
  boxes: readonly Box[],
  type: string,
): ByteSource | undefined {
  const box = boxes.find((candidate) => candidate.type === type);
  return box && memoryBytes(source.read(box.start, box.end - box.start));
}

export function unsigned(source: ByteSource, at: number, length: number): number {
  return source.read(at, length).readUIntBE(0, length);
}

export function boxBytes(type: string, ...contents: Uint8Array[]): Buffer {
  const box = Buffer.concat([Buffer.from(`size${type}`, 'latin1'), ...contents]);
  box.writeUInt32BE(box.length);
  return box;
}
