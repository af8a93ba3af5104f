import { transform, type Matrix3 } from '@shared/base/geometry/matrix';
import { buildHeader } from '../common/codec/build-header';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, truncated, unsupported } from '../common/bytes/decode-error';
import { decodeRows, type RowDecoder } from '../common/rasters/decode-rows';
import type { Header } from '../common/codec/header';

const MAX_HEADER_BYTES = 2 ** 16;
const SIZE_LINE = /\n\r?\n([-+])([XY]) +(\d+) +([-+])[XY] +(\d+)\r?\n/;
const XYZ_TO_SRGB: Matrix3 = [
  [3.2406, -1.5372, -0.4986],
  [-0.9689, 1.8758, 0.0415],
  [0.0557, -0.204, 1.057],
];

/** Each channel by itself, in runs and literals. Returns how many bytes it took. */
function unpackChannels(bytes: Buffer, line: Uint8Array): number {
  let at = 4;
  for (let channel = 0; channel < 4; channel++) {
    for (let to = channel; to < line.length;) {
      const code = bytes[at++];
      if (code === undefined) throw truncated();
      const [count, advance] = code > 128 ? [code - 128, 0] : [code, 1];
      if (count === 0 || to + (count - 1) * 4 >= line.length)
        throw damaged('a run overflows its row');
      for (let left = count; left > 0; left--, to += 4, at += advance) line[to] = bytes[at] ?? 0;
      at += 1 - advance;
    }
  }
  return at;
}

/** Plain pixels, among which (1, 1, 1, n) repeats the last one. */
function unpackPixels(bytes: Buffer, line: Uint8Array): number {
  let at = 0;
  for (let to = 0, scale = 1; to < line.length; at += 4) {
    if (at + 4 > bytes.length) throw truncated();
    const repeats = to > 0 && bytes.readUIntBE(at, 3) === 0x010101;
    const count = repeats ? bytes.readUInt8(at + 3) * scale : 1;
    if (!(to + count * 4 <= line.length)) throw damaged('a run overflows its row');
    const pixel = repeats ? line.slice(to - 4, to) : bytes.subarray(at, at + 4);
    for (let left = count; left > 0; left--, to += 4) line.set(pixel, to);
    scale = repeats ? scale * 256 : 1;
  }
  return at;
}

function rowDecoder(
  source: ByteSource,
  {
    start,
    width,
    mirrored,
    xyz,
  }: { start: number; width: number; mirrored: boolean; xyz: boolean },
): RowDecoder {
  const line = new Uint8Array(width * 4);
  let at = start;
  return (row) => {
    const bytes = peek(source, at, 4 + width * 8);
    const byChannel =
      bytes.length >= 4 &&
      width >= 8 &&
      width < 0x8000 &&
      bytes.readUInt32BE(0) === 0x02020000 + width;
    at += (byChannel ? unpackChannels : unpackPixels)(bytes, line);
    if (at > source.size) throw truncated();
    for (let x = 0; x < width; x++) {
      const exponent = line[x * 4 + 3] ?? 0;
      const scale = exponent === 0 ? 0 : 2 ** (exponent - 136);
      const value = (channel: number): number => ((line[x * 4 + channel] ?? 0) + 0.5) * scale;
      const color = [value(0), value(1), value(2)] as const;
      const to = (mirrored ? width - 1 - x : x) * 4;
      [row[to], row[to + 1], row[to + 2]] = xyz ? transform(XYZ_TO_SRGB, color) : color;
      row[to + 3] = 1;
    }
  };
}

export function readRadiance(source: ByteSource): Header {
  const text = peek(source, 0, MAX_HEADER_BYTES).toString('latin1');
  const match = SIZE_LINE.exec(text);
  if (!match)
    throw source.size < MAX_HEADER_BYTES ? truncated() : damaged('it does not give its size');
  const [line, down, firstAxis, rows, across, columns] = match;
  if (firstAxis !== 'Y') throw unsupported('Radiance HDR that is stored in columns');
  const shape = { width: Number(columns), height: Number(rows), format: 'f32', frames: 1 } as const;
  checkClaimedSize(shape);
  const start = match.index + line.length;
  if (start + shape.height * 4 > source.size) throw truncated();
  const xyz = text.slice(0, start).includes('FORMAT=32-bit_rle_xyze');
  const layout = { start, width: shape.width, mirrored: across === '-', xyz };
  return buildHeader({
    ...shape,
    colorModel: 'rgb',
    hasAlpha: false,
    decode: (signal) =>
      decodeRows({ ...shape, bottomUp: down === '+' }, rowDecoder(source, layout), signal),
  });
}
