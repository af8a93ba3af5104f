import type { Notice } from '@shared/base/notices';
import type { ReadOptions } from '@shared/files/formats/read-options';
import { SRGB } from '@shared/pixels/color/color-space';
import { developedSize, type Sensor, type SensorLayout } from '@shared/pixels/sensor';
import type { ByteSource } from '../common/bytes/byte-source';
import {
  checkClaimedSize,
  damaged,
  DecodeError,
  truncated,
  unsupported,
} from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import { numberOf, TAG } from '../common/directories/fields';
import { memoryRaster, type Raster } from '../common/rasters/raster';
import { calibrate, doubtsAbout } from './calibration';
import { readContents, type Contents } from './containers';
import { withReadableModel } from './crw';
import { isDiagonal, layoutOf } from './layout';
import { withLibRaw, type Facts } from './libraw';
import { embeddedLens, embeddedShading } from './opcodes';
import { headOfDng, piecesOfSensor, unpackedAlready } from './plain-dng';
import { metadataFromRaw } from './read-metadata';
import { containerOf } from './recognise';
import { asUnpacked, describe, unpack, type Unpacked } from './unpack';

/** LibRaw holds the file and its readings in 2 GiB. */
const MAX_BYTES = 2 ** 30;
/** LibRaw is built without these. */
const UNREAD_COMPRESSIONS: Readonly<Record<number, string>> = {
  8: 'a DNG compressed with Deflate',
  9: 'a DNG compressed with VC-5',
  52546: 'a DNG compressed with JPEG XL',
};
const JPEG_COMPRESSIONS = [7, 34892];
const START_OF_JPEG = 0xffd8;
const FLAWED: Notice = {
  code: 'maybe-damaged',
  message: 'A few of its sensor’s readings could not be decoded.',
};

/** Several of LibRaw's decoders make up what is missing without a word. */
function checkSensorData({ root, sensor }: Contents, source: ByteSource): void {
  const compression = numberOf(sensor, TAG.compression) ?? 0;
  const variant = UNREAD_COMPRESSIONS[compression];
  if (variant) throw unsupported(variant);
  const pieces = piecesOfSensor(sensor);
  if (pieces.some(({ start, length }) => start + length > source.size)) throw truncated();
  if (!root?.has(TAG.dngVersion) || !JPEG_COMPRESSIONS.includes(compression)) return;
  if (pieces.some(({ start }) => source.read(start, 2).readUInt16BE() !== START_OF_JPEG))
    throw damaged('part of its sensor’s data is missing');
}

export async function readRaw(source: ByteSource, { rawLook }: ReadOptions): Promise<Header> {
  if (source.size > MAX_BYTES) throw new DecodeError('it is a RAW file of over 1 GiB', 'too-large');
  const container = containerOf(source);
  const contents = readContents(source, container);
  checkSensorData(contents, source);
  const whole = (): Buffer =>
    container === 'crw' ? withReadableModel(source) : source.read(0, source.size);
  const layoutFor = (found: Facts): SensorLayout => layoutOf(found, container, contents.sensor);
  const described = await withLibRaw(headOfDng(source, contents) ?? whole(), describe);
  const { facts } = described;
  const readAll = async (): Promise<Unpacked> => {
    const sites = unpackedAlready(source, contents);
    const direct = sites && asUnpacked(sites, described, layoutFor(facts));
    return direct ?? withLibRaw(whole(), (file) => unpack(file, layoutFor));
  };
  // Only turning such a picture upright tells its size.
  const early = isDiagonal(facts) ? await readAll() : undefined;
  const layout = early?.readings ?? layoutFor(facts);
  const notices: Notice[] = [];

  const decode = async (): Promise<Raster[]> => {
    const unpacked = early ?? (await readAll());
    const { data, ...readings } = unpacked.readings;
    checkClaimedSize(developedSize(readings));
    const sensor: Sensor = {
      ...readings,
      ...calibrate(unpacked.facts, unpacked.readings, notices),
      shading: embeddedShading(contents.sensor, readings),
      look: rawLook ?? 'standard',
    };
    notices.push(...doubtsAbout(sensor), ...(unpacked.flawed ? [FLAWED] : []));
    return [{ ...memoryRaster({ ...sensor.stored, format: 'u16', frames: 1 }, data), sensor }];
  };
  return {
    ...developedSize(layout),
    format: 'u16',
    colorModel: facts.colors === 1 ? 'grey' : 'rgb',
    hasAlpha: false,
    frames: 1,
    space: SRGB,
    profileName: null,
    metadata: metadataFromRaw(contents, facts, container),
    lens: embeddedLens(contents.sensor),
    notices,
    decode,
  };
}
