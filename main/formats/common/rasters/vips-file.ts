import type { Size } from '@shared/base/geometry/rect';
import type { SampleFormat } from '@shared/pixels/pixels';

/** libvips' own format is this header, the samples row by row, and then fields as XML. */
export const VIPS_HEADER_BYTES = 64;

export interface VipsLayout extends Size {
  readonly format: SampleFormat;
  readonly model: 'rgb' | 'cmyk';
}

const LITTLE_ENDIAN_MAGIC = 0xb6a6f208;
const CHANNELS = 4;
const BAND_FORMATS = { u8: 0, u16: 2, f32: 6 };
const INTERPRETATIONS = {
  rgb: { u8: 22, u16: 25, f32: 28 },
  cmyk: { u8: 15, u16: 15, f32: 15 },
};

export function vipsHeader({ width, height, format, model }: VipsLayout): Buffer {
  const header = Buffer.alloc(VIPS_HEADER_BYTES);
  header.writeUInt32BE(LITTLE_ENDIAN_MAGIC, 0);
  header.writeInt32LE(width, 4);
  header.writeInt32LE(height, 8);
  header.writeInt32LE(CHANNELS, 12);
  header.writeInt32LE(BAND_FORMATS[format], 20);
  header.writeInt32LE(INTERPRETATIONS[model][format], 28);
  // Pixels per millimetre, across and down.
  header.writeFloatLE(1, 32);
  header.writeFloatLE(1, 36);
  return header;
}

/** Whole numbers and blobs, by the names that libvips gives them. */
export type VipsFields = Readonly<Record<string, number | Uint8Array | undefined>>;

export function vipsTrailer(fields: VipsFields): Buffer {
  const elements = Object.entries(fields).map(([name, value]) => {
    if (value === undefined) return '';
    const [type, text] =
      typeof value === 'number'
        ? ['gint', value]
        : ['VipsBlob', Buffer.from(value).toString('base64')];
    return `<field type="${type}" name="${name}">${text}</field>`;
  });
  const root = '<root xmlns="http://www.vips.ecs.soton.ac.uk/vips/8.14.0">';
  return Buffer.from(`<?xml version="1.0"?>\n${root}<meta>${elements.join('')}</meta></root>\n`);
}
