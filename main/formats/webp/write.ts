import type { Sharp } from 'sharp';
import { fromEdges, rectOf, type Rect } from '@shared/base/geometry/rect';
import { samplePixels } from '@shared/pixels/pixel-source';
import type { Pixels } from '@shared/pixels/pixels';
import { writeExif } from '../common/metadata/exif';
import { memoryRaster, rowsOf, type Raster } from '../common/rasters/raster';
import { appendAll, type Sink } from '../common/bytes/sink';
import { areaWhere } from '../common/rasters/changed-area';
import { colorsOf } from '../common/rasters/palette';
import type { EncoderInput } from '../common/codec/encoder';
import { encoded } from '../common/codec/vips-encode';

const FEATURE = { animation: 0x02, xmp: 0x04, exif: 0x08, alpha: 0x10, icc: 0x20 };
const FRAME_FLAG = { clearAfterwards: 0x01, replace: 0x02 };
const FILE_HEADER_BYTES = 12;
const PICTURE_CHUNKS = ['ALPH', 'VP8 ', 'VP8L'];

function unsigned(length: number, ...values: number[]): Buffer {
  const bytes = Buffer.alloc(length * values.length);
  values.forEach((value, index) => bytes.writeUIntLE(value, index * length, length));
  return bytes;
}

function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  return Buffer.concat([
    Buffer.from(type),
    unsigned(4, length),
    ...parts,
    Buffer.alloc(length % 2),
  ]);
}

/** Compresses a still, and returns the chunks that hold its pixels. */
async function pictureChunks(
  image: Sharp,
  { channels, quality, lossless, signal }: EncoderInput,
): Promise<Buffer[]> {
  if (channels < 4) image.removeAlpha();
  const file = await encoded(image.webp({ quality, lossless, exact: lossless }).toBuffer(), signal);
  const chunks: Buffer[] = [];
  for (let at = FILE_HEADER_BYTES; at < file.length;) {
    const length = file.readUInt32LE(at + 4);
    const whole = file.subarray(at, (at += 8 + length + (length % 2)));
    if (PICTURE_CHUNKS.includes(whole.toString('latin1', 0, 4))) chunks.push(whole);
  }
  return chunks;
}

async function hasTransparency(raster: Raster): Promise<boolean> {
  for await (const { data } of rowsOf(raster)) {
    for (let at = 3; at < data.length; at += 4) if (data[at] !== 255) return true;
  }
  return false;
}

/** It starts at even coordinates, as WebP requires, and is never empty. */
function changedArea(before: Pixels, after: Pixels): Rect {
  const [old, now] = [colorsOf(before), colorsOf(after)];
  const changed = areaWhere(after.width, after.height, (at) => now[at] !== old[at]);
  if (!changed) return fromEdges(0, 0, 1, 1);
  const { x, y, width, height } = changed;
  return fromEdges(x & ~1, y & ~1, x + width, y + height);
}

/** libwebp's own animation encoder merges equal frames and cannot be cancelled, so they are joined here. */
async function appendFrames(
  encoding: EncoderInput,
  delays: readonly number[],
  sink: Sink,
): Promise<void> {
  const { raster } = encoding;
  // Some readers always blend, and would show the last frame through this one.
  const clear = encoding.channels === 4 && (await hasTransparency(raster));
  const flags = Buffer.of(FRAME_FLAG.replace | (clear ? FRAME_FLAG.clearAfterwards : 0));
  let previous: Pixels | undefined;
  for (const [frame, delay] of delays.entries()) {
    const pixels = await raster.read({ rect: rectOf(raster), frame, step: 1 });
    const area = previous && !clear ? changedArea(previous, pixels) : rectOf(raster);
    const part = samplePixels(pixels, area, 1);
    const image = await memoryRaster({ ...part, frames: 1 }, part.data).toVips();
    const place = unsigned(3, area.x / 2, area.y / 2, area.width - 1, area.height - 1, delay);
    await sink.append(chunk('ANMF', place, flags, ...(await pictureChunks(image, encoding))));
    previous = pixels;
  }
}

export async function encodeWebp(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, channels, timing } = encoding;
  const { icc, exif, xmp } = encoding.metadata;
  const features =
    (timing ? FEATURE.animation : 0) |
    (xmp ? FEATURE.xmp : 0) |
    (exif ? FEATURE.exif : 0) |
    (channels === 4 ? FEATURE.alpha : 0) |
    (icc ? FEATURE.icc : 0);

  await sink.append(chunk('RIFF', Buffer.from('WEBP')));
  if (features)
    await sink.append(
      chunk('VP8X', unsigned(4, features), unsigned(3, raster.width - 1, raster.height - 1)),
    );
  if (icc) await sink.append(chunk('ICCP', icc));
  if (timing) {
    await sink.append(chunk('ANIM', unsigned(4, 0), unsigned(2, Math.min(timing.loop, 0xffff))));
    await appendFrames(encoding, timing.delays, sink);
  } else {
    await appendAll(sink, await pictureChunks(await raster.toVips(), encoding));
  }
  if (exif) await sink.append(chunk('EXIF', writeExif(exif)));
  if (xmp) await sink.append(chunk('XMP ', Buffer.from(xmp)));
  await sink.rewriteStart(Buffer.concat([Buffer.from('RIFF'), unsigned(4, sink.length - 8)]));
}
