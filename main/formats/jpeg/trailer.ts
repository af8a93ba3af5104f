import { memoryBytes, startsWith } from '../common/bytes/byte-source';
import { unlessDamaged } from '../common/bytes/decode-error';
import { endOfJpeg, readJpegHead } from './segments';
import type { Attachment } from '../common/metadata/metadata';
import { segmentsHoldLocation } from './location';
import { bytesHoldLocation } from '../common/metadata/location-scan';
import { videoHoldsLocation } from '../common/metadata/mp4-location';

/** A stretch of what follows a picture. */
export interface TrailerPart {
  /** `record` is one of Samsung's, and `country` the one that has the mobile network's country. */
  readonly kind: 'picture' | 'video' | 'record' | 'country' | 'unknown';
  /** A view of the trailer. */
  readonly bytes: Buffer;
  /** What Samsung calls it. */
  readonly name?: string;
}

/** Less than this is padding, or a few words of the camera's. */
const MIN_ATTACHMENT_BYTES = 1024;
const MAX_ATTEMPTS = 256;
const SAMSUNG_COUNTRY = 0x0aa1;
const SAMSUNG_ENTRY_BYTES = 12;
const GAIN_MAP = /hdr-gain-map|hdrgainmap|urn:iso:std:iso:ts:21496/i;
const DEPTH_MAP = /depth(?:map|data|_)|disparity|matte/i;

function lengthOfJpeg(bytes: Buffer): number {
  return unlessDamaged(() => endOfJpeg(bytes, readJpegHead(memoryBytes(bytes)).scanStart)) ?? 0;
}

/** As far as there are boxes. */
function lengthOfVideo(bytes: Buffer): number {
  let at = 0;
  while (at + 8 <= bytes.length && /^[\w ]{4}$/.test(bytes.toString('latin1', at + 4, at + 8))) {
    const short = bytes.readUInt32BE(at);
    const wide = short === 1 && at + 16 <= bytes.length;
    const length = wide ? Number(bytes.readBigUInt64BE(at + 8)) : short || bytes.length - at;
    if (length < 8 || at + length > bytes.length) break;
    at += length;
  }
  return bytes.subarray(0, at).includes('mdat') ? at : 0;
}

/** Pictures and videos are found by their signatures, as every maker points to them differently. */
function split(bytes: Buffer, rest: Omit<TrailerPart, 'bytes'>): TrailerPart[] {
  const parts: TrailerPart[] = [];
  const find = (signature: string, from: number): number =>
    bytes.indexOf(signature, from, 'latin1') >>> 0;
  let done = 0;
  for (let at = 0, attempts = 0; attempts < MAX_ATTEMPTS; attempts++) {
    const [picture, video] = [find('\xff\xd8\xff', at), find('ftyp', at + 4) - 4];
    at = Math.min(picture, video);
    if (at >= bytes.length) break;
    const kind = at === picture ? 'picture' : 'video';
    const length = (kind === 'picture' ? lengthOfJpeg : lengthOfVideo)(bytes.subarray(at));
    if (length > 0) {
      parts.push({ ...rest, bytes: bytes.subarray(done, at) });
      parts.push({ ...rest, kind, bytes: bytes.subarray(at, (done = at + length)) });
    }
    at += length || 1;
  }
  return [...parts, { ...rest, bytes: bytes.subarray(done) }].filter((part) => part.bytes.length);
}

/** Samsung's records end in a directory, which counts back to each. */
function samsungParts(trailer: Buffer): TrailerPart[] | undefined {
  if (trailer.length < 20 || !startsWith(trailer, 'SEFT', trailer.length - 4)) return undefined;
  const directory = trailer.length - 8 - trailer.readUInt32LE(trailer.length - 8);
  if (directory < 0 || directory > trailer.length - 20) return undefined;
  const count = trailer.readUInt32LE(directory + 8);
  const fits = directory + (count + 1) * SAMSUNG_ENTRY_BYTES <= trailer.length;
  if (!fits || !startsWith(trailer, 'SEFH', directory)) return undefined;
  const records = Array.from({ length: count }, (_, index) => {
    const entry = trailer.subarray(directory + (index + 1) * SAMSUNG_ENTRY_BYTES);
    return { entry, start: directory - entry.readUInt32LE(4), length: entry.readUInt32LE(8) };
  }).sort((a, b) => a.start - b.start);

  const parts: TrailerPart[][] = [];
  let done = 0;
  for (const { entry, start, length } of records) {
    if (start < done || length < 8 || start + length > directory) return undefined;
    parts.push(split(trailer.subarray(done, start), { kind: 'unknown' }));
    const bytes = trailer.subarray(start, (done = start + length));
    const name = bytes.toString('latin1', 8, 8 + Math.min(bytes.readUInt32LE(4), 64));
    if (entry.readUInt16LE(2) !== SAMSUNG_COUNTRY)
      parts.push(split(bytes, { kind: 'record', name }));
    else
      parts.push([bytes, entry.subarray(2, 4)].map((part) => ({ kind: 'country', bytes: part })));
  }
  return [...parts.flat(), ...split(trailer.subarray(done, directory), { kind: 'unknown' })];
}

export function trailerParts(trailer: Buffer): TrailerPart[] {
  return samsungParts(trailer) ?? split(trailer, { kind: 'unknown' });
}

export function partHoldsLocation({ kind, bytes }: TrailerPart): boolean {
  if (kind === 'picture') return segmentsHoldLocation(readJpegHead(memoryBytes(bytes)).segments);
  return kind === 'country' || (kind === 'video' ? videoHoldsLocation : bytesHoldLocation)(bytes);
}

/** Undefined for what nobody would miss. */
export function attachmentOf({ kind, bytes, name = '' }: TrailerPart): Attachment | undefined {
  if (kind === 'video') return 'video';
  if (kind === 'picture') {
    const head = name + bytes.toString('latin1', 0, readJpegHead(memoryBytes(bytes)).scanStart);
    return GAIN_MAP.test(head) ? 'gain map' : DEPTH_MAP.test(head) ? 'depth map' : 'other pictures';
  }
  const padding = bytes.subarray(1).equals(bytes.subarray(0, -1));
  if (bytes.length < MIN_ATTACHMENT_BYTES || padding) return undefined;
  return DEPTH_MAP.test(name) ? 'depth map' : /sound/i.test(name) ? 'sound' : 'other data';
}
