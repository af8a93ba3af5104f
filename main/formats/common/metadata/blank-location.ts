import { memoryBytes, startsWith } from '../bytes/byte-source';
import { unlessDamaged } from '../bytes/decode-error';
import { TAG, type Directory } from '../directories/fields';
import { DirectoryReader } from '../directories/read-directories';
import { directoryHoldsLocation, withoutLocation } from './exif-location';
import { occurrences, TIFF_HEADERS } from './gps';
import { blankIptcLocation, iptcHoldsLocation, IPTC_STARTS } from './iptc';
import { removeXmpLocation, xmpHoldsLocation } from './xmp-location';
import { parseXmp, xmlOf } from './xmp-tree';

/** Metadata with a location, found in the midst of other data. */
interface Find {
  blank(): void;
}

interface Spelling {
  encode(text: string): Buffer;
  decode(bytes: Buffer): string;
}

const SPELLINGS: readonly Spelling[] = [
  { encode: (text) => Buffer.from(text), decode: (bytes) => bytes.toString() },
  {
    encode: (text) => Buffer.from(text, 'utf16le').swap16(),
    decode: (bytes) => new TextDecoder('utf-16be').decode(bytes),
  },
];
const BIG_TIFF_HEADERS = ['II+\0\x08\0\0\0', 'MM\0+\0\x08\0\0'];
/** Chance makes a header now and then, but not one of these after it. */
const USUAL_TAGS = [TAG.width, TAG.make, TAG.orientation, TAG.xResolution, TAG.exif, TAG.gps];
const MAX_TAGS = 500;
const MAX_FINDS = 100_000;
/** From the start of a packet to that of its RDF. */
const MAX_WRAPPER_BYTES = 1024;

function blankPacket(packet: Buffer, { encode, decode }: Spelling): void {
  const root = parseXmp(decode(packet));
  if (root) removeXmpLocation(root);
  const clean = encode(root ? xmlOf(root) : '');
  packet.fill(encode(' '));
  if (clean.length <= packet.length) packet.set(clean);
}

function* xmpIn(bytes: Buffer): Generator<Find> {
  for (const spelling of SPELLINGS) {
    const { encode, decode } = spelling;
    for (let end = 0, at; (at = bytes.indexOf(encode('<rdf:RDF'), end)) >= 0;) {
      const from = Math.max(end, at - MAX_WRAPPER_BYTES);
      const wrapper = bytes.subarray(from, at).lastIndexOf(encode('<x:xmpmeta'));
      const closing = encode(wrapper < 0 ? '</rdf:RDF>' : '</x:xmpmeta>');
      const last = bytes.indexOf(closing, at);
      if (last < 0) break;
      end = last + closing.length;
      const packet = bytes.subarray(wrapper < 0 ? at : from + wrapper, end);
      if (xmpHoldsLocation(decode(packet))) yield { blank: () => blankPacket(packet, spelling) };
    }
  }
}

function* iptcIn(bytes: Buffer): Generator<Find> {
  for (const at of IPTC_STARTS.flatMap((start) => occurrences(bytes, start, MAX_FINDS))) {
    const iptc = bytes.subarray(at);
    if (iptcHoldsLocation(iptc)) yield { blank: () => blankIptcLocation(iptc) };
  }
}

/** Leaves only the entries that `kept` has, and zeroes the values of the others. */
function blankDirectory(
  tiff: Buffer,
  reader: DirectoryReader,
  directory: Directory,
  kept: Directory | undefined,
): void {
  for (const [tag, entry] of directory) {
    const rest = kept?.get(tag);
    if (entry instanceof Map)
      blankDirectory(tiff, reader, entry, rest instanceof Map ? rest : undefined);
    else if (!rest && entry.offset !== undefined)
      tiff.fill(0, entry.offset, entry.offset + entry.bytes.length);
  }
  const { count, entries, link } = reader.tableOf(directory);
  const tagOf = (entry: Buffer): number =>
    reader.littleEndian ? entry.readUInt16LE() : entry.readUInt16BE();
  const left = entries.filter((entry) => kept?.has(tagOf(entry)) || !directory.has(tagOf(entry)));
  const number = Buffer.alloc(count.length);
  number.writeUInt16LE(left.length);
  const table = Buffer.concat([reader.littleEndian ? number : number.reverse(), ...left, link]);
  for (const part of [...entries, link]) part.fill(0);
  tiff.set(table, count.byteOffset - tiff.byteOffset);
}

function* exifIn(bytes: Buffer): Generator<Find> {
  const starts = TIFF_HEADERS.flatMap((header) => occurrences(bytes, header, MAX_FINDS));
  if (BIG_TIFF_HEADERS.some((header) => startsWith(bytes, header))) starts.push(0);
  // The innermost first, so that what holds one need not go for its sake.
  for (const at of starts.sort((a, b) => b - a)) {
    const tiff = bytes.subarray(at);
    const reader = new DirectoryReader(memoryBytes(tiff));
    const first = unlessDamaged(() => reader.first());
    if (!first || first.size > MAX_TAGS || !USUAL_TAGS.some((tag) => first.has(tag))) continue;
    for (const directory of unlessDamaged(() => reader.all()) ?? [first]) {
      // A picture's layers are not metadata, and what is in them is found by itself.
      const layers = [...directory].filter(([tag]) => tag === TAG.photoshopLayers);
      const rest = new Map([...directory].filter(([tag]) => tag !== TAG.photoshopLayers));
      if (!directoryHoldsLocation(rest)) continue;
      const kept = new Map([...withoutLocation(rest), ...layers]);
      yield { blank: () => blankDirectory(tiff, reader, directory, kept) };
    }
  }
}

function* findsIn(bytes: Buffer): Generator<Find> {
  yield* xmpIn(bytes);
  yield* iptcIn(bytes);
  yield* exifIn(bytes);
}

/** Whether there is XMP, IPTC or EXIF data with a location anywhere in these bytes. */
export function embedsLocation(bytes: Buffer): boolean {
  return !findsIn(bytes).next().done;
}

/** Everything stays where it is, so it suits any format that does not pack its metadata. */
export function withLocationBlanked(bytes: Buffer): Buffer {
  if (!embedsLocation(bytes)) return bytes;
  const copy = Buffer.from(bytes);
  for (const find of findsIn(copy)) find.blank();
  return copy;
}
