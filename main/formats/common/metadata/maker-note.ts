import { bufferOf, startsWith } from '../bytes/byte-source';
import { textOf, TAG, type Directory, type Field } from '../directories/fields';

interface Layout {
  /** Where the directory is within the note. */
  readonly directory: number;
  /** What its offsets count from, within the note. By default, the start of the EXIF data. */
  readonly base?: number;
  /** The tags that name the place, each with the number of bytes that come before the name. */
  readonly places: Readonly<Record<number, number>>;
}

const PANASONIC_PLACES = { 0x67: 0, 0x69: 0, 0x6b: 0, 0x6d: 0, 0x6f: 0, 0x80: 0 };
const BY_SIGNATURE: Readonly<Record<string, Layout>> = {
  'Nikon\0\x02': { directory: 18, base: 10, places: { 0x39: 5, 0xc3: 6 } },
  'Panasonic\0': { directory: 12, places: PANASONIC_PLACES },
  'LEICA\0\0\0': { directory: 8, places: PANASONIC_PLACES },
  'LEICA CAMERA AG\0': { directory: 18, places: PANASONIC_PLACES },
};
const SAMSUNG_PLACES = { 0x30: 0, 0x31: 0 };
const ENTRY_BYTES = 12;
const JPEG_START = Buffer.from('ffd8ff', 'hex');
const JPEG_END = Buffer.from('ffd9', 'hex');

function layoutsOf({ bytes }: Field, root: Directory): Layout[] {
  const signed = Object.entries(BY_SIGNATURE).find(([start]) => startsWith(bytes, start));
  if (signed) return [signed[1]];
  if (/^samsung/i.test(textOf(root, TAG.make) ?? '')) {
    // Its models disagree on what offsets count from.
    const layout = { directory: 0, places: SAMSUNG_PLACES };
    return [layout, { ...layout, base: 0 }];
  }
  return [];
}

function namesPlace({ bytes, offset = 0 }: Field, { directory, base, places }: Layout): boolean {
  if (bytes.length < directory + 2) return false;
  // No note has 256 entries, which tells the byte order.
  const little = bytes[directory] !== 0;
  const read = (at: number, length: number): number =>
    little ? bytes.readUIntLE(at, length) : bytes.readUIntBE(at, length);
  const end = Math.min(directory + 2 + read(directory, 2) * ENTRY_BYTES, bytes.length);
  for (let at = directory + 2; at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
    const [skipped, length] = [places[read(at, 2)], read(at + 4, 4)];
    if (skipped === undefined) continue;
    const start = length > 4 ? read(at + 8, 4) + (base ?? -offset) : at + 8;
    // A camera that does not know where it is writes zeros, spaces or dashes.
    if (start >= 0 && /[^\0 \xff-]/.test(bytes.toString('latin1', start + skipped, start + length)))
      return true;
  }
  return false;
}

/** Cameras with a gazetteer write the names of the town and the landmark in their notes. */
export function noteNamesPlace(note: Field, root: Directory): boolean {
  return layoutsOf(note, root).some((layout) => namesPlace(note, layout));
}

/** Apple's note holds no place, and says how bright the gain map makes the picture. */
export function isKnownPlaceless({ bytes }: Field): boolean {
  return startsWith(bytes, 'Apple iOS\0');
}

/** Many cameras put a second preview in their maker note. */
export function withoutPreviews(note: Field): Field {
  const bytes = bufferOf(Uint8Array.from(note.bytes));
  for (
    let start = bytes.indexOf(JPEG_START);
    start >= 0;
    start = bytes.indexOf(JPEG_START, start + 1)
  ) {
    const marker = bytes[start + JPEG_START.length] ?? 0;
    if (marker !== 0xdb && marker !== 0xc4 && marker >> 4 !== 0xe) continue;
    const end = bytes.indexOf(JPEG_END, start);
    bytes.fill(0, start, end < 0 ? bytes.length : end + JPEG_END.length);
  }
  return { ...note, bytes };
}
