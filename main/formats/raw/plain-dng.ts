// Shortcuts for the usual DNGs, which spare LibRaw from being handed tens of megabytes.

import { peek, type ByteSource } from '../common/bytes/byte-source';
import { numberOf, numbersOf, TAG, type Directory } from '../common/directories/fields';
import type { Contents, Span } from './containers';

const [LINEARISATION, MASKED_AREAS] = [50712, 50830];
/** LibRaw looks at the header of a lossless JPEG. */
const DATA_LOOKED_AT = 2 ** 16;
/** Too little to hold a directory. */
const PADDING = 16;

/** The strips or tiles of the sensor's data. */
export function piecesOfSensor(sensor: Directory | undefined): Span[] {
  const tiled = sensor?.has(TAG.tileOffsets);
  const lengths = numbersOf(sensor, tiled ? TAG.tileByteCounts : TAG.stripByteCounts);
  const starts = numbersOf(sensor, tiled ? TAG.tileOffsets : TAG.stripOffsets);
  return starts.map((start, index) => ({ start, length: lengths[index] ?? 0 }));
}

/** For a DNG whose data is one run of bytes. */
function runOf({ root, sensor }: Contents): Span | undefined {
  const [first, ...rest] = root?.has(TAG.dngVersion) ? piecesOfSensor(sensor) : [];
  if (!first) return undefined;
  let end = first.start + first.length;
  for (const { start, length } of rest) {
    if (start < end || start >= end + PADDING) return undefined;
    end = start + length;
  }
  return { start: first.start, length: end - first.start };
}

/** All that LibRaw needs to describe the file, if the sensor's data comes last. */
export function headOfDng(source: ByteSource, contents: Contents): Buffer | undefined {
  const run = runOf(contents);
  const comesLast = run && run.start + run.length + PADDING > source.size;
  return comesLast ? peek(source, 0, run.start + DATA_LOOKED_AT) : undefined;
}

/** The file's own bytes, if unpacking them would change nothing and measure nothing. */
export function unpackedAlready(source: ByteSource, contents: Contents): Uint16Array | undefined {
  const { sensor } = contents;
  const run = runOf(contents);
  const sites = (numberOf(sensor, TAG.width) ?? 0) * (numberOf(sensor, TAG.height) ?? 0);
  const plain =
    run?.length === 2 * sites &&
    source.read(0, 2).toString('latin1') === 'II' &&
    numberOf(sensor, TAG.compression) === 1 &&
    numbersOf(sensor, TAG.bitsPerSample).join() === '16' &&
    (numberOf(sensor, TAG.sampleFormat) ?? 1) === 1 &&
    ![TAG.tileOffsets, LINEARISATION, MASKED_AREAS].some((tag) => sensor?.has(tag));
  if (!plain) return undefined;
  const { buffer, byteOffset } = source.read(run.start, run.length);
  return byteOffset % 2 === 0 ? new Uint16Array(buffer, byteOffset, sites) : undefined;
}
