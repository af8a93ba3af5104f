import { brotliDecompressSync } from 'node:zlib';
import type { Box } from '../common/bytes/boxes';
import type { ByteSource } from '../common/bytes/byte-source';
import { readExif, resolutionOf } from '../common/metadata/exif';
import type { Attachment, Metadata } from '../common/metadata/metadata';
import { xmpText } from '../common/metadata/xmp';
import { partHoldsLocation, trailerParts } from '../jpeg/trailer';
import { CHANNEL } from './codestream';
import type { Container } from './container';

const MAX_BOX_BYTES = 2 ** 24;
const MAX_JPEG_TABLE_BYTES = 2 ** 11;
export const PICTURE_BOXES = ['JXL ', 'ftyp', 'jxll', 'jxli', 'jxlc', 'jxlp'];
const ATTACHED_CHANNELS: Readonly<Record<number, Attachment>> = {
  [CHANNEL.depth]: 'depth map',
  [CHANNEL.thermal]: 'thermal data',
};

interface Extra {
  readonly type: string;
  /** Undefined if it is damaged or absurdly long. */
  readonly bytes: Buffer | undefined;
}

/** Undefined unless the bytes are one whole stream. */
function unpack(bytes: Buffer): Buffer | undefined {
  try {
    const options = { maxOutputLength: MAX_BOX_BYTES, info: true };
    const { buffer, engine } = brotliDecompressSync(bytes, options) as unknown as {
      buffer: Buffer;
      engine: { bytesWritten: number };
    };
    return engine.bytesWritten === bytes.length ? buffer : undefined;
  } catch {
    return undefined;
  }
}

/** A repacked JPEG's other segments and its trailer follow tables whose length is not given. */
function restOfJpeg(bytes: Buffer): Buffer | undefined {
  for (let at = 0; at < Math.min(bytes.length, MAX_JPEG_TABLE_BYTES); at++) {
    const rest = unpack(bytes.subarray(at));
    if (rest) return rest;
  }
  return undefined;
}

function extraOf(source: ByteSource, { type, start, end }: Box): Extra {
  if (end - start > MAX_BOX_BYTES) return { type, bytes: undefined };
  const bytes = source.read(start, end - start);
  if (type === 'brob')
    return { type: bytes.toString('latin1', 0, 4), bytes: unpack(bytes.subarray(4)) };
  return { type, bytes: type === 'jbrd' ? restOfJpeg(bytes) : bytes };
}

export function readMetadata(source: ByteSource, { boxes, header }: Container): Metadata {
  const channels = header.extraChannels.toSpliced(
    header.extraChannels.indexOf(CHANNEL.alpha) >>> 0,
    1,
  );
  const attachments = new Set(channels.map((kind) => ATTACHED_CHANNELS[kind] ?? 'extra channels'));
  const own = new Map<string, Buffer>();
  let locationElsewhere = false;
  for (const box of boxes.filter(({ type }) => !PICTURE_BOXES.includes(type))) {
    const { type, bytes } = extraOf(source, box);
    if (type === 'jhgm') attachments.add('gain map');
    else if (bytes && (type === 'Exif' || type === 'xml ') && !own.has(type)) own.set(type, bytes);
    else {
      const parts = trailerParts(bytes ?? Buffer.alloc(0));
      if (parts.some(({ kind }) => kind === 'video')) attachments.add('video');
      if (parts.some(({ kind }) => kind === 'picture') && type === 'jbrd')
        attachments.add('other pictures');
      // What cannot be looked into is not copied as if it had no location.
      locationElsewhere ||= !bytes || parts.some(partHoldsLocation);
    }
  }
  const block = own.get('Exif');
  const exif = block && block.length > 4 ? block.subarray(4 + block.readUInt32BE(0)) : undefined;
  return {
    exif,
    xmp: xmpText(own.get('xml ')),
    resolution: resolutionOf(readExif(exif)?.root),
    attachments: [...attachments],
    locationElsewhere,
  };
}
