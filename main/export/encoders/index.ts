import type { OutputFormatName } from '@shared/export/formats';
import { encodeAvif } from './avif';
import { encodeBmp } from './bmp';
import type { Encoder } from './encoder';
import { encodeGif } from './gif';
import { encodeIco } from './ico';
import { encodeJpeg } from './jpeg';
import { encodePng } from './png';
import { encodeTiff } from './tiff';
import { encodeWebp } from './webp';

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
