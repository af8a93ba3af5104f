import { boxesIn, type Box } from '../common/bytes/boxes';
import { startsWith, type ByteSource } from '../common/bytes/byte-source';
import { readCodestreamHeader, type CodestreamHeader } from './codestream';

const MAX_HEADER_BYTES = 2 ** 16;
const PART_NUMBER_BYTES = 4;

export interface Container {
  /** A bare codestream has none. */
  readonly boxes: readonly Box[];
  readonly header: CodestreamHeader;
}

export function isBoxed(source: ByteSource): boolean {
  return startsWith(source.read(0, 8), 'JXL ', 4);
}

export function readContainer(source: ByteSource): Container {
  const boxed = isBoxed(source);
  const boxes = boxed ? boxesIn(source, 0, source.size) : [];
  const parts = boxed
    ? boxes.flatMap(({ type, start, end }) => {
        if (type === 'jxlp') return { start: Math.min(start + PART_NUMBER_BYTES, end), end };
        return type === 'jxlc' ? { start, end } : [];
      })
    : [{ start: 0, end: source.size }];
  let room = MAX_HEADER_BYTES;
  const opening = parts.map(({ start, end }) => {
    const bytes = source.read(start, Math.min(end - start, room));
    room -= bytes.length;
    return bytes;
  });
  return { boxes, header: readCodestreamHeader(Buffer.concat(opening)) };
}
