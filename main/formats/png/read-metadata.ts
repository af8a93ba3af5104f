import { inflateSync } from 'node:zlib';
import { peek, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { chunkData, INCHES_PER_METRE, MAX_CHUNK_BYTES, XMP_KEYWORD } from './chunks';
import type { PngChunk } from './chunks';
import { XMP_PREFIX } from '../jpeg/segments';
import type { Metadata, PngExtra } from '../common/metadata/metadata';
import { decodeText } from '../common/metadata/decode-text';
import { resolutionFrom, withoutExifPrefix } from '../common/metadata/exif';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { RESOURCE, resourceIn } from '../common/metadata/photoshop-resources';
import { attachmentOf, partHoldsLocation, trailerParts } from '../jpeg/trailer';
import { xmpText } from '../common/metadata/xmp';

type Slot = 'exif' | 'xmp' | 'iptc' | 'photoshop' | 'icc' | 'density';

/** ImageMagick and GIMP keep other formats' metadata as hexadecimal text, under this and a name. */
export const RAW_PROFILE = 'Raw profile type ';

const TEXT_CHUNKS = ['iTXt', 'zTXt', 'tEXt'];
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'IDAT', 'IEND', 'tRNS', 'fdAT', 'fcTL'];
const SAFE_TO_COPY = /^[a-z]..[a-z]$/;
const MAX_INFLATED_BYTES = 2 ** 26;

function afterText(bytes: Buffer): Buffer {
  return bytes.subarray(bytes.indexOf(0) + 1);
}

/** Annotating programs keep the untouched picture in a chunk of their own. */
function holdsPicture(data: Buffer): boolean {
  return ['\x89PNG\r\n', '\xff\xd8\xff\xe0', '\xff\xd8\xff\xe1', '\xff\xd8\xff\xdb'].some((start) =>
    data.includes(start, 0, 'latin1'),
  );
}

function slotOfProfile(name: string, bytes: Buffer): Slot | undefined {
  if (name === 'xmp' || startsWith(bytes, XMP_PREFIX)) return 'xmp';
  if (name === 'exif' || name === 'app1') return 'exif';
  if (startsWith(bytes, '8BIM')) return 'photoshop';
  return name === 'iptc' ? 'iptc' : undefined;
}

class ChunkReader {
  readonly slots = new Map<Slot, Buffer>();
  readonly extras: PngExtra[] = [];
  locationElsewhere = false;
  #allowance = MAX_INFLATED_BYTES;

  add(type: string, data: Buffer): void {
    if (TEXT_CHUNKS.includes(type)) this.#addText(type, data);
    else if (type === 'eXIf' || type === 'exIf') this.#fill('exif', data);
    else if (type === 'pHYs') this.#fill('density', data);
    else if (type === 'iCCP') this.#fill('icc', this.#inflate(afterText(data).subarray(1)));
    else if (type === 'zxIf') this.#fill('exif', data[0] ? data : this.#inflate(data.subarray(5)));
    else if (SAFE_TO_COPY.test(type) && !holdsPicture(data)) this.extras.push({ type, data });
    else this.leave(data);
  }

  /** Notes what is in data that is not carried over. */
  leave(data: Buffer): void {
    this.locationElsewhere ||= bytesHoldLocation(data);
  }

  #fill(slot: Slot, data: Buffer): void {
    if (this.slots.has(slot)) this.leave(data);
    else this.slots.set(slot, data);
  }

  /** Empty if it is damaged or absurdly long. */
  #inflate(bytes: Buffer): Buffer {
    try {
      const maxOutputLength = Math.min(MAX_CHUNK_BYTES, this.#allowance);
      const inflated = inflateSync(bytes, { maxOutputLength });
      this.#allowance -= inflated.length;
      return inflated;
    } catch {
      this.#allowance -= MAX_CHUNK_BYTES;
      return Buffer.alloc(0);
    }
  }

  #textIn(type: string, data: Buffer): Buffer {
    const rest = afterText(data);
    if (type === 'tEXt') return rest;
    const stored = type === 'zTXt' ? rest.subarray(1) : afterText(afterText(rest.subarray(2)));
    if (type === 'iTXt' && rest[0] !== 1) return stored;
    const allowance = this.#allowance;
    const text = this.#inflate(stored);
    // Another program may get further with it, and find a location.
    if (text.length === 0 && this.#allowance < allowance) this.locationElsewhere = true;
    return text;
  }

  #addText(type: string, data: Buffer): void {
    const keyword = data.toString('latin1', 0, data.indexOf(0));
    const bytes = this.#textIn(type, data);
    if (keyword === XMP_KEYWORD) return this.#fill('xmp', bytes);
    if (keyword.startsWith(RAW_PROFILE)) {
      const digits = bytes.toString('latin1').replace(/^[^]*?\n *\d+\n|\s/g, '');
      const profile = Buffer.from(digits, 'hex');
      const slot = slotOfProfile(keyword.slice(RAW_PROFILE.length).toLowerCase(), profile);
      if (slot)
        return this.#fill(
          slot,
          profile.subarray(startsWith(profile, XMP_PREFIX) ? XMP_PREFIX.length : 0),
        );
      if (bytesHoldLocation(profile)) return this.leave(profile);
    }
    if (keyword && bytes.length > 0)
      this.extras.push({ type, data, text: { keyword, value: decodeText(bytes) } });
  }
}

/** The resolution is that of the pixels as they are stored. */
export function metadataFromPng(source: ByteSource, all: readonly PngChunk[]): Metadata {
  const reader = new ChunkReader();
  // The standard chunk outranks a raw profile, wherever it stands.
  const chunks = all.filter(({ type }) => !PIXEL_CHUNKS.includes(type));
  for (const chunk of chunks.sort(
    (a, b) => Number(b.type === 'eXIf') - Number(a.type === 'eXIf'),
  )) {
    const length = chunk.end - chunk.start;
    const data = length > MAX_CHUNK_BYTES ? undefined : chunkData(source, chunk);
    if (data) reader.add(chunk.type, data);
    else reader.leave(peek(source, chunk.start, length));
  }
  const parts = trailerParts(peek(source, all.at(-1)?.end ?? source.size, Infinity));
  const { exif, xmp, iptc, photoshop, icc, density } = Object.fromEntries(reader.slots) as Partial<
    Record<Slot, Buffer>
  >;
  return {
    icc,
    photoshop,
    exif: exif && withoutExifPrefix(exif),
    xmp: xmpText(xmp),
    iptc: iptc ?? resourceIn(photoshop, RESOURCE.iptc),
    pngExtras: reader.extras,
    resolution:
      density?.[8] === 1
        ? resolutionFrom(density.readUInt32BE(0), density.readUInt32BE(4), 1 / INCHES_PER_METRE)
        : undefined,
    attachments: [...new Set(parts.flatMap((part) => attachmentOf(part) ?? []))],
    locationElsewhere: reader.locationElsewhere || parts.some(partHoldsLocation),
  };
}
