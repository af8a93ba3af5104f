import { deflateSync } from 'node:zlib';
import type { Resolution } from '@shared/files/formats/image-info';
import { INCHES_PER_METRE, pngChunk, XMP_KEYWORD } from './chunks';
import { COMMENT_KEYWORD } from '../common/metadata/credits';
import { decodeText } from '../common/metadata/decode-text';
import { writeExif } from '../common/metadata/exif';
import { RAW_PROFILE } from './read-metadata';
import type { OutputMetadata } from '../common/codec/output-metadata';

function densityChunk({ x, y }: Resolution): Buffer {
  const data = Buffer.alloc(9, 1);
  data.writeUInt32BE(Math.round(x * INCHES_PER_METRE), 0);
  data.writeUInt32BE(Math.round(y * INCHES_PER_METRE), 4);
  return pngChunk('pHYs', data);
}

function commentChunk(comment: Uint8Array): Buffer {
  const text = decodeText(comment);
  return /^[\n -~]*$/.test(text)
    ? pngChunk('tEXt', Buffer.from(`${COMMENT_KEYWORD}\0${text}`))
    : pngChunk('iTXt', Buffer.from(`${COMMENT_KEYWORD}\0\0\0\0\0${text}`));
}

function rawProfileChunk(name: string, data: Uint8Array): Buffer {
  const lines = Buffer.from(data)
    .toString('hex')
    .replace(/.{1,72}/g, '$&\n');
  const text = `\n${name}\n${String(data.length).padStart(8)}\n${lines}`;
  return pngChunk('zTXt', Buffer.from(`${RAW_PROFILE}${name}\0\0`), deflateSync(text));
}

export function metadataChunks(metadata: OutputMetadata): Buffer[] {
  const { icc, exif, xmp, iptc, photoshop, comments = [], pngExtras = [], resolution } = metadata;
  return [
    icc && pngChunk('iCCP', Buffer.from('ICC profile\0\0'), deflateSync(icc)),
    resolution && densityChunk(resolution),
    exif && pngChunk('eXIf', writeExif(exif)),
    xmp ? pngChunk('iTXt', Buffer.from(`${XMP_KEYWORD}\0\0\0\0\0${xmp}`)) : undefined,
    iptc && rawProfileChunk('iptc', iptc),
    photoshop && rawProfileChunk('8bim', photoshop),
    ...comments.map(commentChunk),
    ...pngExtras.map(({ type, data }) => pngChunk(type, data)),
  ].filter((chunk) => chunk !== undefined);
}
