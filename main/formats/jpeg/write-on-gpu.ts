import type { Size } from '@shared/base/geometry/rect';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import { encodeScan, suitsGpuEncoding } from '@shared/imaging/jpeg/encode';
import type { EncodedScan, JpegCompression } from '@shared/imaging/jpeg/encode';
import { bufferOf } from '../common/bytes/byte-source';
import { appendAll } from '../common/bytes/sink';
import type { EncoderChoices, PictureWriter } from '../common/codec/encoder';
import { END_OF_IMAGE } from './decode';
import { stepsAt } from './quantisers';
import { COEFFICIENTS, MARKER, segmentBytes } from './segments';
import { chromaFor, writesProgressive } from './write';
import { jpegStart } from './write-metadata';

const TABLE_KINDS = [0x00, 0x10, 0x01, 0x11];

function compressionFor(choices: EncoderChoices): JpegCompression {
  return { sampling: chromaFor(choices) === '4:2:0' ? 2 : 1, steps: stepsAt(choices.quality) };
}

function headOf(
  size: Size,
  { sampling, steps }: JpegCompression,
  { tables }: EncodedScan,
): Buffer[] {
  const segment = (marker: number, ...data: number[]): Buffer =>
    segmentBytes({ marker, data: Buffer.from(data) });
  const sides = [size.height, size.width].flatMap((side) => [side >> 8, side & 255]);
  const [luma, blue, red] = [
    [1, sampling * 0x11, 0],
    [2, 0x11, 1],
    [3, 0x11, 1],
  ] as const;
  return [
    ...steps.map((table, index) => segment(MARKER.quantisers, index, ...table)),
    segment(MARKER.baselineFrame, 8, ...sides, 3, ...luma, ...blue, ...red),
    ...tables.map(({ counts, symbols }, index) =>
      segment(MARKER.huffmanTables, TABLE_KINDS[index] ?? 0, ...counts, ...symbols),
    ),
    segment(MARKER.startOfScan, 3, 1, 0x00, 2, 0x11, 3, 0x11, 0, COEFFICIENTS - 1, 0),
  ];
}

/** The last byte is filled with ones, and a zero follows each byte that could begin a marker. */
function stuffed(scan: EncodedScan): Buffer {
  const plain = bufferOf(scan.data);
  const last = plain.length - 1;
  plain.writeUInt8(plain.readUInt8(last) | ((1 << (plain.length * 8 - scan.bits)) - 1), last);
  const marks: number[] = [];
  for (let at = plain.indexOf(0xff); at >= 0; at = plain.indexOf(0xff, at + 1)) marks.push(at + 1);
  const data = Buffer.allocUnsafe(plain.length + marks.length);
  plain.copy(data);
  marks.reduceRight((end, start, earlier) => {
    data.copyWithin(start + earlier + 1, start, end)[start + earlier] = 0;
    return start;
  }, plain.length);
  return data;
}

export function jpegWriterOnGpu(
  engine: Engine,
  picture: Picture,
  highest: EncoderChoices,
): PictureWriter | undefined {
  const { sampling } = compressionFor(highest);
  // The chroma may change with each quality that is tried for a limit.
  const fullest = highest.options.maxBytes === undefined ? sampling : 1;
  if (writesProgressive(highest) || !suitsGpuEncoding(engine, picture, fullest)) return undefined;
  return async (choices, sink) => {
    const compression = compressionFor(choices);
    const scan = await encodeScan(engine, picture, compression, choices.signal);
    const head = [...jpegStart(choices.metadata), ...headOf(picture, compression, scan)];
    await appendAll(sink, [...head, stuffed(scan), END_OF_IMAGE]);
  };
}
