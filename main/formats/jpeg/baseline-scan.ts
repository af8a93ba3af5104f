import { unitsOf, type JpegScan, type Turning } from '@shared/imaging/jpeg/scan';
import { memoryBytes } from '../common/bytes/byte-source';
import { baselineLayout } from './baseline-layout';
import { MARKER, readJpegHead, restartCode } from './segments';

/** The shaders keep a bit's position in 29 bits, and give each interval an invocation. */
const MAX_SCAN_BYTES = 60_000_000;
const MAX_INTERVALS = 2 ** 20;

type Unstuffed = Pick<JpegScan, 'data' | 'intervalEnds'>;

/** Undefined unless the data is so many intervals, each with its marker, and then the end marker. */
function unstuff(stuffed: Buffer, intervals: number): Unstuffed | undefined {
  const data = Buffer.allocUnsafe(Math.ceil(stuffed.length / 4) * 4);
  stuffed.copy(data);
  const intervalEnds: number[] = [];
  let [from, length] = [0, 0];
  while (intervalEnds.length < intervals) {
    const at = stuffed.indexOf(0xff, from);
    if (at < 0) return undefined;
    data.copyWithin(length, from, at + 1);
    length += at - from;
    from = at + 2;
    const marker = stuffed[at + 1];
    if (marker === 0) {
      length++;
      continue;
    }
    const ended = intervalEnds.length;
    const due = ended + 1 === intervals ? MARKER.endOfImage : restartCode(ended);
    if (marker !== due || length === (intervalEnds.at(-1) ?? 0)) return undefined;
    intervalEnds.push(length);
  }
  return { data: data.subarray(0, Math.ceil(length / 4) * 4).fill(0, length), intervalEnds };
}

/** What the GPU needs to decode a file whose head has been read. Undefined if it is not for the GPU. */
export function baselineScan(bytes: Buffer, turning: Turning): JpegScan | undefined {
  const head = readJpegHead(memoryBytes(bytes));
  const { scanStart } = head;
  if (scanStart + 4 > bytes.length || bytes.length > MAX_SCAN_BYTES) return undefined;
  const dataStart = scanStart + 2 + bytes.readUInt16BE(scanStart + 2);
  const layout = baselineLayout(head, bytes.subarray(scanStart + 4, dataStart), turning);
  if (!layout) return undefined;
  const { count } = unitsOf(layout, layout.sampling, layout.channels.length);
  const intervals = Math.ceil(count / (layout.interval || count));
  const data =
    intervals > MAX_INTERVALS ? undefined : unstuff(bytes.subarray(dataStart), intervals);
  return data && { ...layout, ...data };
}
