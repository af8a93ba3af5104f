import { clamp } from '@shared/base/geometry/rect';
import { numberOf, TAG } from '../common/directories/fields';
import { PREDICTOR, SAMPLE_KIND, type Page } from './page';

/** From the bytes of one row of a strip or tile, which it may change, to its samples. */
type RowUnpacker = (bytes: Buffer) => Float64Array;

function halfToNumber(half: number): number {
  const [exponent, fraction] = [(half >> 10) & 31, (half & 1023) / 1024];
  const magnitude = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return half & 0x8000 ? -magnitude : magnitude;
}

function packedBits(bytes: Buffer, start: number, bits: number): number {
  const [first, skipped] = [Math.floor(start / 8), start % 8];
  const length = Math.ceil((skipped + bits) / 8);
  return (
    Math.floor(bytes.readUIntBE(first, length) / 2 ** (length * 8 - skipped - bits)) % 2 ** bits
  );
}

function sampleReader(
  { bits, kind }: Page,
  little: boolean,
): (bytes: Buffer, index: number) => number {
  const size = bits / 8;
  if (!Number.isInteger(size)) return (bytes, index) => packedBits(bytes, index * bits, bits);
  const order = little ? 'LE' : 'BE';
  const unsigned = (bytes: Buffer, index: number): number =>
    size === 8
      ? Number(bytes[`readBigUInt64${order}`](index * 8))
      : bytes[`readUInt${order}`](index * size, size);
  if (kind !== SAMPLE_KIND.float) return unsigned;
  if (bits === 16) return (bytes, index) => halfToNumber(unsigned(bytes, index));
  const method = bits === 32 ? (`readFloat${order}` as const) : (`readDouble${order}` as const);
  return (bytes, index) => bytes[method](index * size);
}

/** The float predictor stores differences between bytes, sorted by significance. Gives big-endian. */
function undoFloatPredictor(bytes: Buffer, size: number, stride: number): Buffer {
  for (let at = stride; at < bytes.length; at++)
    bytes[at] = (bytes[at] ?? 0) + (bytes[at - stride] ?? 0);
  const count = bytes.length / size;
  const ordered = Buffer.allocUnsafe(bytes.length);
  for (let at = 0; at < bytes.length; at++)
    ordered[at] = bytes[(at % size) * count + Math.floor(at / size)] ?? 0;
  return ordered;
}

/** Adds each sample to the next of its channel as an integer of `size` bytes, whatever it means. */
function undoHorizontalPredictor(
  bytes: Buffer,
  size: number,
  stride: number,
  little: boolean,
): void {
  for (let start = stride * size; start < bytes.length; start += size) {
    for (let place = 0, carry = 0; place < size; place++) {
      const at = start + (little ? place : size - 1 - place);
      const sum = (bytes[at] ?? 0) + (bytes[at - stride * size] ?? 0) + carry;
      [bytes[at], carry] = [sum, sum >> 8];
    }
  }
}

/** Integers come out from 0 to 1, with the most negative at 0. Each call reuses the result. */
export function rowUnpacker(page: Page, pixels: number, littleEndian: boolean): RowUnpacker {
  const { bits, kind } = page;
  const stride = page.planar ? 1 : page.channels;
  const predictor = bits % 8 === 0 ? numberOf(page.directory, TAG.predictor) : PREDICTOR.none;
  const read = sampleReader(page, littleEndian && predictor !== PREDICTOR.float);
  const [range, samples] = [2 ** bits, new Float64Array(pixels * stride)];
  const normalise = (value: number): number => {
    // The GPU would spread an infinity or a NaN over everything that a filter touches.
    if (kind === SAMPLE_KIND.float) return clamp(value || 0, -1e30, 1e30);
    return (kind === SAMPLE_KIND.signed ? (value + range / 2) % range : value) / (range - 1);
  };
  return (stored) => {
    if (predictor === PREDICTOR.horizontal)
      undoHorizontalPredictor(stored, bits / 8, stride, littleEndian);
    const bytes =
      predictor === PREDICTOR.float ? undoFloatPredictor(stored, bits / 8, stride) : stored;
    for (let index = 0; index < samples.length; index++)
      samples[index] = normalise(read(bytes, index));
    return samples;
  };
}
