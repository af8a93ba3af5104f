import type { OutputFormatName } from '@shared/files/formats/formats';
import { encodeAvif } from './avif/write';
import { encodeBmp } from './bmp/write';
import type { Encoder } from './common/codec/encoder';
import { encodeGif } from './gif/write';
import { encodeIco } from './ico/write';
import { encodeJpeg } from './jpeg/write';
import { encodePng } from './png/write';
import { encodeTiff } from './tiff/write';
import { encodeWebp } from './webp/write';

export const ENCODERS: Readonly<Record<OutputFormatName, Encoder>> = {
  png: encodePng,
  jpeg: encodeJpeg,
  webp: encodeWebp,
  avif: encodeAvif,
  tiff: encodeTiff,
  gif: encodeGif,
  bmp: encodeBmp,
  ico: encodeIco,
};
