import { deflateSync } from 'node:zlib';
import type { Resolution } from '@shared/image/image-info';
import { INCHES_PER_METRE, pngChunk, XMP_KEYWORD } from '../../codecs/formats/png-chunks';
import { writeExif } from '../../codecs/metadata/exif';
import type { OutputMetadata } from '../output-metadata';

function densityChunk({ x, y }: Resolution): Buffer {
  const data = Buffer.alloc(9, 1);
  data.writeUInt32BE(Math.round(x * INCHES_PER_METRE), 0);
  data.writeUInt32BE(Math.round(y * INCHES_PER_METRE), 4);
  return pngChunk('pHYs', data);
}

export function metadataChunks({ icc, exif, xmp, resolution }: OutputMetadata): Buffer[] {
  return [
    icc && pngChunk('iCCP', Buffer.from('ICC profile\0\0'), deflateSync(icc)),
    resolution && densityChunk(resolution),
    exif && pngChunk('eXIf', writeExif(exif)),
    xmp ? pngChunk('iTXt', Buffer.from(`${XMP_KEYWORD}\0\0\0\0\0${xmp}`)) : undefined,
  ].filter((chunk) => chunk !== undefined);
}
