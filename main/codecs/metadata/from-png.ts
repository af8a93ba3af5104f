import { inflateSync } from 'node:zlib';
import type { ByteSource } from '../byte-source';
import { chunkData, INCHES_PER_METRE, MAX_CHUNK_BYTES, XMP_KEYWORD } from '../formats/png-chunks';
import type { PngChunk } from '../formats/png-chunks';
import type { Metadata } from '../header';
import { resolutionFrom, withoutExifPrefix } from './exif';
import { xmpText } from './xmp';

const OTHER_CHUNKS = ['iCCP', 'eXIf', 'pHYs'];
const TEXT_CHUNKS = ['iTXt', 'zTXt', 'tEXt'];
/** ImageMagick and GIMP keep EXIF as hexadecimal text under these. */
const EXIF_KEYWORDS = ['Raw profile type exif', 'Raw profile type APP1'];

/** Empty if it is damaged or absurdly long. */
function inflate(bytes: Buffer): Buffer {
  try {
    return inflateSync(bytes, { maxOutputLength: MAX_CHUNK_BYTES });
  } catch {
    return Buffer.alloc(0);
  }
}

function afterText(bytes: Buffer): Buffer {
  return bytes.subarray(bytes.indexOf(0) + 1);
}

function textIn(type: string, data: Buffer): Buffer {
  const rest = afterText(data);
  if (type !== 'iTXt') return type === 'zTXt' ? inflate(rest.subarray(1)) : rest;
  const text = afterText(afterText(rest.subarray(2)));
  return rest[0] === 1 ? inflate(text) : text;
}

/** The first of each kind, by type, or for text by keyword. */
function readChunks(source: ByteSource, all: readonly PngChunk[]): Map<string, Buffer> {
  const found = new Map<string, Buffer>();
  for (const chunk of all) {
    const { type } = chunk;
    const text = TEXT_CHUNKS.includes(type);
    if (found.has(type) || !(text || OTHER_CHUNKS.includes(type))) continue;
    const data =
      chunk.end - chunk.start > MAX_CHUNK_BYTES ? Buffer.alloc(0) : chunkData(source, chunk);
    if (!data) continue;
    const keyword = text ? data.toString('latin1', 0, data.indexOf(0)) : '';
    if (!text) found.set(type, data);
    else if ([XMP_KEYWORD, ...EXIF_KEYWORDS].includes(keyword) && !found.has(keyword)) {
      found.set(keyword, textIn(type, data));
    }
  }
  return found;
}

/** The resolution is that of the pixels as they are stored. */
export function metadataFromPng(source: ByteSource, all: readonly PngChunk[]): Metadata {
  const chunks = readChunks(source, all);
  const hex = EXIF_KEYWORDS.map((keyword) => chunks.get(keyword)).find(Boolean);
  const digits = hex?.toString('latin1').trim().split(/\s+/).slice(2).join('');
  const exif = chunks.get('eXIf') ?? (digits ? Buffer.from(digits, 'hex') : undefined);
  const [profile, density] = [chunks.get('iCCP'), chunks.get('pHYs')];
  return {
    exif: exif && withoutExifPrefix(exif),
    icc: profile && inflate(afterText(profile).subarray(1)),
    xmp: xmpText(chunks.get(XMP_KEYWORD)),
    resolution:
      density?.[8] === 1
        ? resolutionFrom(density.readUInt32BE(0), density.readUInt32BE(4), 1 / INCHES_PER_METRE)
        : undefined,
  };
}
