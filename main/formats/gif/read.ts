import { buildHeader } from '../common/codec/build-header';
import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, truncated } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import type { Metadata } from '../common/metadata/metadata';
import { metadataFromGif } from './read-metadata';
import { decodeWithVips, vipsMetadata } from '../common/rasters/vips-decode';

const [EXTENSION, FRAME, TRAILER] = [0x21, 0x2c, 0x3b];

function paletteBytes(flags: number): number {
  return flags & 0x80 ? 6 << (flags & 7) : 0;
}

function skipSubBlocks(bytes: Buffer, start: number): number {
  for (let at = start; ;) {
    const length = bytes[at];
    if (length === undefined) throw truncated();
    at += 1 + length;
    if (length === 0) return at;
  }
}

/** libvips keeps quiet about a file that ends between frames. `whole` if the end is marked. */
function checkBlocks(bytes: Buffer): { whole: boolean; metadata: Metadata } {
  const source = memoryBytes(bytes);
  const screen = source.read(6, 7);
  checkClaimedSize({ width: screen.readUInt16LE(0) || 1, height: screen.readUInt16LE(2) || 1 });
  let at = 13 + paletteBytes(screen.readUInt8(4));
  let last: number | undefined;
  const extensions: Buffer[] = [];
  while (bytes[at] === EXTENSION || bytes[at] === FRAME) {
    last = bytes[at];
    if (last === EXTENSION) {
      extensions.push(bytes.subarray(at, (at = skipSubBlocks(bytes, at + 2))));
      continue;
    }
    const frame = source.read(at + 1, 9);
    const [right, bottom] = [0, 2].map(
      (side) => frame.readUInt16LE(side) + frame.readUInt16LE(side + 4),
    );
    checkClaimedSize({ width: right || 1, height: bottom || 1 });
    at = skipSubBlocks(bytes, at + 11 + paletteBytes(frame.readUInt8(8)));
  }
  const whole = bytes[at] === TRAILER;
  if (whole || last === FRAME)
    return { whole, metadata: metadataFromGif(extensions, bytes.subarray(at)) };
  throw at >= bytes.length ? truncated() : damaged('it has a block of an unknown kind');
}

export async function readGif(source: ByteSource): Promise<Header> {
  const { whole, metadata } = checkBlocks(source.read(0, source.size));
  const {
    width,
    height,
    hasAlpha,
    pages = 1,
    delay = [],
    loop = 0,
  } = await vipsMetadata(source.location);
  const shape = { width, height, format: 'u8', frames: pages, colorModel: 'rgb' } as const;
  const delays = Array.from({ length: pages }, (_, frame) => delay[frame] ?? 0);
  return buildHeader({
    ...shape,
    hasAlpha,
    metadata,
    timing: pages > 1 ? { delays, loop } : undefined,
    notices: whole
      ? []
      : [
          {
            code: 'maybe-damaged',
            message: 'The file may be truncated: its end is not marked, so frames may be missing.',
          },
        ],
    decode: (signal) => decodeWithVips(source.location, shape, signal),
  });
}
