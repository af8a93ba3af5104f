import type { FormatName } from '@shared/files/formats/formats';
import { DecodeError } from './common/bytes/decode-error';
import { readBmp } from './bmp/read';
import { readGif } from './gif/read';
import { readHeif } from './heic/read';
import { readIco } from './ico/read';
import { readJpeg } from './jpeg/read';
import { readJpegXl } from './jxl/read';
import { readPng } from './png/read';
import { readRadiance } from './hdr/read';
import { readWebp } from './webp/read';
import type { HeaderReader } from './common/codec/header';
import { readSvg } from './svg/read';
import { readTiff } from './tiff/read';

function refuseLayers(): never {
  throw new DecodeError(
    'it has layers, and a flat picture is needed here. Open it as .psd or .ora and export it first',
  );
}

export const HEADER_READERS: Readonly<Record<FormatName, HeaderReader>> = {
  png: readPng,
  jpeg: readJpeg,
  webp: readWebp,
  avif: readHeif,
  heic: readHeif,
  jxl: readJpegXl,
  tiff: readTiff,
  gif: readGif,
  bmp: readBmp,
  ico: readIco,
  svg: readSvg,
  hdr: readRadiance,
  psd: refuseLayers,
  ora: refuseLayers,
  lozenge() {
    throw new DecodeError('it is a project, and a flat picture is needed here. Export it first');
  },
};
