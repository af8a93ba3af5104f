import { readIccProfile } from '@shared/pixels/color/icc-read';
import { ADOBE_RGB } from '@shared/pixels/color/named-spaces';
import type { ColorModel } from '@shared/pixels/color/color-space';
import { area } from '@shared/base/geometry/rect';
import { buildHeader } from '../common/codec/build-header';
import type { ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, truncated, unsupported } from '../common/bytes/decode-error';
import type { GpuReading, Header } from '../common/codec/header';
import { orientationOf, readExif } from '../common/metadata/exif';
import { metadataFromJpeg } from './read-metadata';
import { uprightSize } from '../common/rasters/orientation';
import { childOf, numberOf, TAG, textOf, type Directory } from '../common/directories/fields';
import { decodeJpeg } from './decode';
import { withGpuDecoder } from './read-on-gpu';
import { readJpegHead, type Segment } from './segments';

const MODELS: Readonly<Record<number, ColorModel>> = { 1: 'grey', 3: 'rgb', 4: 'cmyk' };
/** Baseline, extended and progressive, with Huffman or arithmetic coding. */
export const HUFFMAN_FRAMES = [0xc0, 0xc1, 0xc2];
const ORDINARY_FRAMES = [...HUFFMAN_FRAMES, 0xc9, 0xca];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xcb, 0xcd, 0xce, 0xcf, 0xf7];
/** Huffman coding spends at least a bit on each 8 × 8 block. Doubled, for odd kinds of subsampling. */
const MAX_PIXELS_PER_BYTE = 2 * 8 * 64;

export function readFrame(segments: readonly Segment[]): {
  width: number;
  height: number;
  colorModel: ColorModel;
} {
  if (segments.some(({ marker }) => OTHER_FRAMES.includes(marker))) {
    throw unsupported('lossless or hierarchical JPEG');
  }
  const frame = segments.find(({ marker }) => ORDINARY_FRAMES.includes(marker))?.data;
  if (!frame || frame.length < 6) throw damaged('it does not give its size');
  if (frame[0] !== 8) throw unsupported(`${frame[0]}-bit JPEG`);
  const colorModel = MODELS[frame.readUInt8(5)];
  if (!colorModel) throw unsupported(`JPEG with ${frame[5]} channels`);
  return { width: frame.readUInt16BE(3), height: frame.readUInt16BE(1), colorModel };
}

/** Cameras set to Adobe RGB embed no profile, and say so in this way. */
function isAdobeRgb(exif: Directory | undefined): boolean {
  const details = childOf(exif, TAG.exif);
  const index = textOf(childOf(details, TAG.interop), TAG.interopIndex);
  return index === 'R03' && numberOf(details, TAG.colorSpace) !== 1;
}

export function readJpeg(source: ByteSource, { checkOnGpu }: GpuReading = {}): Header {
  const { segments, scanStart } = readJpegHead(source);
  const { colorModel, ...stored } = readFrame(segments);
  checkClaimedSize(stored);
  // libjpeg would set aside memory for a whole progressive picture before it found the data missing.
  const huffman = segments.some(({ marker }) => HUFFMAN_FRAMES.includes(marker));
  if (huffman && area(stored) > source.size * MAX_PIXELS_PER_BYTE) throw truncated();
  const metadata = metadataFromJpeg(source, { segments, scanStart });
  const root = readExif(metadata.exif)?.root;
  const orientation = orientationOf(root);
  const applyProfile =
    colorModel === 'cmyk' && metadata.icc && readIccProfile(metadata.icc)?.model === 'cmyk';
  const shape = {
    ...uprightSize(stored, orientation),
    format: 'u8',
    frames: 1,
    colorModel,
  } as const;
  return buildHeader({
    ...shape,
    hasAlpha: false,
    metadata,
    assumed: colorModel === 'rgb' && isAdobeRgb(root) ? ADOBE_RGB : undefined,
    decode: (signal, notices) =>
      withGpuDecoder(source, { ...shape, orientation }, checkOnGpu, () =>
        decodeJpeg(source, { ...shape, orientation, applyProfile }, signal, notices),
      ),
  });
}
