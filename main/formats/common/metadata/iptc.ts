import { bufferOf } from '../bytes/byte-source';
import { decodeText } from './decode-text';
import { spellsCoordinates } from './location-text';

interface Dataset {
  /** The number of its record, then its own, a byte each. */
  readonly id: number;
  readonly value: Buffer;
  /** With its header. */
  readonly bytes: Buffer;
}

/** Records begin with their version or their character set. */
export const IPTC_STARTS = ['\x1c\x02\x00\x00\x02', '\x1c\x01\x00\x00\x02', '\x1c\x01\x5a\x00\x03'];
const RECORD_MARKER = 0x1c;
const LONG_LENGTH = 0x8000;
/** The destination, place codes and names, city, sublocation, state and country. */
const PLACE_DATASETS = [0x105, 0x21a, 0x21b, 0x25a, 0x25c, 0x25f, 0x264, 0x265];
/** The versions of the records, and their character set. */
export const FRAMING_DATASETS = [0x100, 0x15a, 0x200];
const PREVIEW_DATASETS = [0x2c8, 0x2c9, 0x2ca];

export function datasetsOf(iptc: Uint8Array): Dataset[] {
  const bytes = bufferOf(iptc);
  const datasets: Dataset[] = [];
  for (let at = 0; at + 5 <= bytes.length && bytes[at] === RECORD_MARKER;) {
    const short = bytes.readUInt16BE(at + 3);
    // The top bit says that the rest is the length of the length.
    const start = at + 5 + (short >= LONG_LENGTH ? short - LONG_LENGTH : 0);
    const length =
      short >= LONG_LENGTH
        ? bytes.subarray(at + 5, start).reduce((sum, byte) => sum * 256 + byte, 0)
        : short;
    const end = start + length;
    if (end > bytes.length) break;
    const id = bytes.readUInt16BE(at + 1);
    datasets.push({ id, value: bytes.subarray(start, end), bytes: bytes.subarray(at, end) });
    at = end;
  }
  return datasets;
}

function isLocation({ id, value }: Dataset): boolean {
  return PLACE_DATASETS.includes(id) || spellsCoordinates(decodeText(value));
}

export function iptcHoldsLocation(iptc: Uint8Array): boolean {
  return datasetsOf(iptc).some((found) => isLocation(found) && decodeText(found.value).trim());
}

/** In place, so that no offset changes. */
export function blankIptcLocation(iptc: Buffer): void {
  for (const { value } of datasetsOf(iptc).filter(isLocation)) value.fill(' ');
}

export function updateIptc(iptc: Uint8Array, keepLocation: boolean): Buffer | undefined {
  const kept = datasetsOf(iptc).filter(
    (dataset) => !PREVIEW_DATASETS.includes(dataset.id) && (keepLocation || !isLocation(dataset)),
  );
  return kept.some(({ id }) => !FRAMING_DATASETS.includes(id))
    ? Buffer.concat(kept.map(({ bytes }) => bytes))
    : undefined;
}

const [CHARACTER_SET, RECORD_VERSION] = [0x15a, 0x200];
const UTF_8 = '\x1b%G';
/** The longest value whose length fits the usual header. */
const MAX_VALUE_BYTES = LONG_LENGTH - 1;

function dataset(id: number, given: Buffer): Dataset {
  const value = given.subarray(0, MAX_VALUE_BYTES);
  const header = Buffer.of(RECORD_MARKER, id >> 8, id & 255, value.length >> 8, value.length & 255);
  return { id, value, bytes: Buffer.concat([header, value]) };
}

/** Those of the second record that are not binary. */
function isText({ id }: Dataset): boolean {
  return id > RECORD_VERSION && id < 0x29b && id !== 0x27d;
}

/** With new texts for some datasets. The whole becomes UTF-8, since it can declare only one set. */
export function withDatasets(
  iptc: Uint8Array | undefined,
  texts: ReadonlyMap<number, readonly string[]>,
): Buffer {
  const replaced = [CHARACTER_SET, RECORD_VERSION, ...texts.keys()];
  const kept = (iptc ? datasetsOf(iptc) : [])
    .filter(({ id }) => !replaced.includes(id))
    .map((old) => (isText(old) ? dataset(old.id, Buffer.from(decodeText(old.value))) : old));
  const all = [
    ...kept,
    dataset(CHARACTER_SET, Buffer.from(UTF_8)),
    dataset(RECORD_VERSION, Buffer.of(0, 4)),
    ...[...texts].flatMap(([id, values]) => values.map((text) => dataset(id, Buffer.from(text)))),
  ];
  return Buffer.concat(all.sort((a, b) => a.id - b.id).map(({ bytes }) => bytes));
}
