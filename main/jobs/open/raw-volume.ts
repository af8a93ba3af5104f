import { randomUUID } from 'node:crypto';
import { SRGB } from '@shared/pixels/color/color-space';
import { area } from '@shared/base/geometry/rect';
import type { PixelSource } from '@shared/pixels/pixel-source';
import { allocatePixels, type Pixels } from '@shared/pixels/pixels';
import { bytesPerSample, type RawLayout, type RawSample } from '@shared/imaging/volumes/raw-layout';
import { checkClaimedSize, DecodeError } from '../../formats/common/bytes/decode-error';
import { withInputFile } from '../../formats/common/bytes/input-file';
import { sliceSource } from './slice-source';

/** Signed values are raised by half the range, so that they keep their order. */
const READERS: Record<RawSample, (bytes: Buffer, index: number) => number> = {
  u8: (bytes, index) => bytes.readUInt8(index),
  u16: (bytes, index) => bytes.readUInt16LE(2 * index),
  u16be: (bytes, index) => bytes.readUInt16BE(2 * index),
  i16: (bytes, index) => bytes.readInt16LE(2 * index) + 32_768,
  i16be: (bytes, index) => bytes.readInt16BE(2 * index) + 32_768,
};

export async function openRawVolume(path: string, layout: RawLayout): Promise<PixelSource> {
  const { width, height, slices, sample } = layout;
  const sliceBytes = area(layout) * bytesPerSample(sample);
  await withInputFile(path, 0, ({ size }) => {
    checkClaimedSize(layout, slices);
    if (size === sliceBytes * slices) return;
    throw new DecodeError(
      `it has ${size} bytes, but ${width} × ${height} × ${slices} samples of type ${sample} ` +
        `take ${sliceBytes * slices}`,
    );
  });

  const [format, opaque] = sample === 'u8' ? (['u8', 255] as const) : (['u16', 65_535] as const);
  const load = async (slice: number): Promise<Pixels> => {
    const bytes = await withInputFile(path, 0, (file) => file.read(slice * sliceBytes, sliceBytes));
    const pixels = allocatePixels(layout, format);
    const { data } = pixels;
    const read = READERS[sample];
    for (let start = 0; start < data.length; start += 4) {
      data[start] = data[start + 1] = data[start + 2] = read(bytes, start / 4);
      data[start + 3] = opaque;
    }
    return pixels;
  };
  const id = randomUUID();
  return sliceSource(
    { id, width, height, format, space: SRGB, opaque: true, frames: slices },
    load,
  );
}
