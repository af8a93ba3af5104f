import { readIccProfile } from '@shared/pixels/color/icc-read';
import type { ColorModel } from '@shared/pixels/color/color-space';
import type { Size } from '@shared/base/geometry/rect';
import type { SampleFormat } from '@shared/pixels/pixels';
import { checkClaimedSize, damaged, truncated, unsupported } from '../common/bytes/decode-error';
import { orientationOf } from '../common/metadata/exif';
import { fieldOf, numberOf, numbersOf, TAG, type Directory } from '../common/directories/fields';

export const PHOTOMETRIC = {
  whiteIsZero: 0,
  grey: 1,
  rgb: 2,
  palette: 3,
  inks: 5,
  yCbCr: 6,
  lab: 8,
  iccLab: 9,
};
export const SAMPLE_KIND = { unsigned: 1, signed: 2, float: 3 };
export const COMPRESSION = { none: 1, oldJpeg: 6, jpeg: 7, deflate: 8 };
export const PREDICTOR = { none: 1, horizontal: 2, float: 3 };
export const EXTRA_SAMPLE = { premultipliedAlpha: 1, alpha: 2 };

/** How one page of a TIFF is stored. The size is as stored too. */
export interface Page extends Size {
  readonly directory: Directory;
  readonly photometric: number;
  readonly colorModel: ColorModel;
  readonly colorChannels: number;
  readonly channels: number;
  readonly bits: number;
  readonly kind: number;
  readonly planar: boolean;
  readonly tiled: boolean;
  readonly orientation: number;
  /** What it is decoded to. */
  readonly format: SampleFormat;
  readonly icc: Buffer | undefined;
  /** Of its strips or tiles. */
  readonly offsets: readonly number[];
  readonly lengths: readonly number[];
}

const MODELS: Readonly<Record<number, readonly [ColorModel, number]>> = {
  [PHOTOMETRIC.whiteIsZero]: ['grey', 1],
  [PHOTOMETRIC.grey]: ['grey', 1],
  [PHOTOMETRIC.rgb]: ['rgb', 3],
  [PHOTOMETRIC.palette]: ['rgb', 1],
  [PHOTOMETRIC.inks]: ['cmyk', 4],
  [PHOTOMETRIC.yCbCr]: ['rgb', 3],
  [PHOTOMETRIC.lab]: ['lab', 3],
  [PHOTOMETRIC.iccLab]: ['lab', 3],
};
const OTHER_MODELS: Readonly<Record<number, string>> = {
  10: 'ITU Lab',
  32844: 'LogL',
  32845: 'LogLuv',
};
const MAX_CHANNELS = 64;

function readSamples(directory: Directory): Pick<Page, 'bits' | 'kind' | 'format'> {
  const [bits = 1, ...others] = numbersOf(directory, TAG.bitsPerSample);
  // The fourth kind, "undefined", is to be read as unsigned.
  const declared = numberOf(directory, TAG.sampleFormat) ?? SAMPLE_KIND.unsigned;
  const kind = declared === 4 ? SAMPLE_KIND.unsigned : declared;
  if (others.some((other) => other !== bits))
    throw unsupported('TIFF with channels of unequal depth');
  if (!Object.values(SAMPLE_KIND).includes(kind)) throw unsupported('TIFF with complex samples');
  const float = kind === SAMPLE_KIND.float;
  if (
    !(float
      ? [16, 32, 64].includes(bits)
      : Number.isInteger(bits) && bits >= 1 && (bits <= 32 || bits === 64))
  ) {
    throw unsupported(`TIFF with ${bits}-bit ${float ? 'floats' : 'samples'}`);
  }
  return { bits, kind, format: float || bits > 16 ? 'f32' : bits > 8 ? 'u16' : 'u8' };
}

export function readPage(directory: Directory, fileBytes: number): Page {
  const number = (tag: number, otherwise: number): number =>
    Math.floor(numberOf(directory, tag) ?? otherwise);
  const size = { width: number(TAG.width, 0), height: number(TAG.height, 0) };
  checkClaimedSize(size);
  const channels = number(TAG.samplesPerPixel, 1);
  const photometric = number(
    TAG.photometric,
    channels >= 3 ? PHOTOMETRIC.rgb : PHOTOMETRIC.whiteIsZero,
  );
  const [colorModel, colorChannels] = MODELS[photometric] ?? [];
  if (!colorModel || !colorChannels) {
    throw unsupported(`TIFF in ${OTHER_MODELS[photometric] ?? `colour model ${photometric}`}`);
  }
  if (channels < colorChannels || channels > MAX_CHANNELS) {
    throw unsupported(`TIFF in this colour model with ${channels} channels`);
  }

  const tiled = directory.has(TAG.tileWidth);
  const either = (tileTag: number, stripTag: number): number[] =>
    numbersOf(directory, directory.has(tileTag) ? tileTag : stripTag);
  const offsets = either(TAG.tileOffsets, TAG.stripOffsets);
  const lengths = either(TAG.tileByteCounts, TAG.stripByteCounts);
  if (offsets.length === 0) throw damaged('it has no picture data');
  if (offsets.some((offset, index) => offset + (lengths[index] ?? 0) > fileBytes))
    throw truncated();
  return {
    ...size,
    ...readSamples(directory),
    directory,
    photometric,
    colorModel,
    colorChannels,
    channels,
    planar: channels > 1 && number(TAG.planarConfiguration, 1) === 2,
    tiled,
    orientation: orientationOf(directory),
    icc: fieldOf(directory, TAG.icc)?.bytes,
    offsets,
    lengths,
  };
}

export function pageHasAlpha({ channels, colorChannels }: Page): boolean {
  return channels > colorChannels;
}

export function cmykProfileOf({ colorModel, icc }: Page): Buffer | undefined {
  return colorModel === 'cmyk' && icc && readIccProfile(icc)?.model === 'cmyk' ? icc : undefined;
}

export function isOldJpeg({ directory }: Page): boolean {
  return numberOf(directory, TAG.compression) === COMPRESSION.oldJpeg;
}

/** libvips converts only these kinds of YCbCr to RGB. */
function isSubsampledOrJpeg({ directory }: Page): boolean {
  const [across = 2, down = 2] = numbersOf(directory, TAG.subsampling);
  const compression = numberOf(directory, TAG.compression);
  return across * down > 1 || compression === COMPRESSION.jpeg;
}

/** The usual layouts, which libvips reads correctly and faster than `unpackPage`. */
export function suitsVips(page: Page): boolean {
  const { bits, kind, channels, colorChannels, photometric, planar, tiled } = page;
  // libvips takes the white of Lab for D65, whatever the file says.
  if (page.colorModel === 'lab' || isOldJpeg(page)) return false;
  if (photometric === PHOTOMETRIC.yCbCr) return isSubsampledOrJpeg(page);
  if (kind !== SAMPLE_KIND.unsigned || (planar && tiled) || channels > colorChannels + 1)
    return false;
  if (channels === 1 && [1, 2, 4, 8].includes(bits)) return true;
  return (
    (bits === 8 || bits === 16) &&
    photometric !== PHOTOMETRIC.palette &&
    !(planar && page.colorModel === 'grey')
  );
}
