import type { FileFormat } from '@shared/image/image-info';
import { DecodeError } from './decode-error';
import { readBmp } from './formats/bmp';
import { readGif } from './formats/gif';
import { readHeif } from './formats/heif';
import { readIco } from './formats/ico';
import { readJpeg } from './formats/jpeg';
import { readJpegXl } from './formats/jpeg-xl';
import { readPng } from './formats/png';
import { readRadiance } from './formats/radiance';
import { readWebp } from './formats/webp';
import type { HeaderReader } from './header';
import { readSvg } from './svg/read-svg';
import { readTiff } from './tiff/read-tiff';

function refuseLayers(): never {
  throw new DecodeError(
    'it has layers, and a flat picture is needed here. Open it as .psd or .ora and export it first',
  );
}

export const HEADER_READERS: Readonly<Record<FileFormat, HeaderReader>> = {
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
