import type { Sharp } from 'sharp';
import { fromEdges, rectOf, sizeOf, type Rect, type Size } from '@shared/base/geometry/rect';
import { samplePixels } from '@shared/pixels/pixel-source';
import type { Pixels } from '@shared/pixels/pixels';
import { writeExif } from '../common/metadata/exif';
import { memoryRaster, rowsOf, type Raster } from '../common/rasters/raster';
import { appendAll, type Sink } from '../common/bytes/sink';
import { areaWhere } from '../common/rasters/changed-area';
import { colorsOf } from '../common/rasters/palette';
import type { EncoderInput } from '../common/codec/encoder';
import type { OpenedImage } from '../common/codec/opened-image';
import type { OutputMetadata } from '../common/codec/output-metadata';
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

/** Those of these types, each whole. */
function chunksIn(file: Buffer, types: readonly string[]): Buffer[] {
  const chunks: Buffer[] = [];
  const end = Math.min(file.length, file.readUInt32LE(4) + 8);
  for (let at = FILE_HEADER_BYTES; at + 8 <= end;) {
    const [type, length] = [file.toString('latin1', at, at + 4), file.readUInt32LE(at + 4)];
    if (types.includes(type)) chunks.push(chunk(type, file.subarray(at + 8, at + 8 + length)));
    at += 8 + length + (length % 2);
  }
  return chunks;
}

/** Compresses a still, and returns the chunks that hold its pixels. */
async function pictureChunks(
  image: Sharp,
  { channels, quality, lossless, signal }: EncoderInput,
): Promise<Buffer[]> {
  if (channels < 4) image.removeAlpha();
  const file = await encoded(image.webp({ quality, lossless, exact: lossless }).toBuffer(), signal);
  return chunksIn(file, PICTURE_CHUNKS);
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

/** Puts the metadata around the chunks that `appendPixels` writes. */
async function writeContainer(
  { width, height, animated, alpha }: Size & { animated: boolean; alpha: boolean },
  { icc, exif, xmp }: OutputMetadata,
  sink: Sink,
  appendPixels: () => Promise<void>,
): Promise<void> {
  const features =
    (animated ? FEATURE.animation : 0) |
    (xmp ? FEATURE.xmp : 0) |
    (exif ? FEATURE.exif : 0) |
    (alpha ? FEATURE.alpha : 0) |
    (icc ? FEATURE.icc : 0);

  await sink.append(chunk('RIFF', Buffer.from('WEBP')));
  if (features)
    await sink.append(chunk('VP8X', unsigned(4, features), unsigned(3, width - 1, height - 1)));
  if (icc) await sink.append(chunk('ICCP', icc));
  await appendPixels();
  if (exif) await sink.append(chunk('EXIF', writeExif(exif)));
  if (xmp) await sink.append(chunk('XMP ', Buffer.from(xmp)));
  await sink.rewriteStart(Buffer.concat([Buffer.from('RIFF'), unsigned(4, sink.length - 8)]));
}

export function encodeWebp(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, channels, timing, metadata } = encoding;
  const picture = { ...sizeOf(raster), animated: timing !== undefined, alpha: channels === 4 };
  return writeContainer(picture, metadata, sink, async () => {
    if (!timing) return appendAll(sink, await pictureChunks(await raster.toVips(), encoding));
    await sink.append(chunk('ANIM', unsigned(4, 0), unsigned(2, Math.min(timing.loop, 0xffff))));
    await appendFrames(encoding, timing.delays, sink);
  });
}

/** The file's own compressed pixels, with other metadata. */
export function rewrapWebp(
  file: Buffer,
  { info }: OpenedImage,
  metadata: OutputMetadata,
  sink: Sink,
): Promise<void> {
  const animation = chunksIn(file, ['ANIM', 'ANMF']);
  const picture = { ...sizeOf(info), animated: animation.length > 0, alpha: info.hasAlpha };
  const pixels = [...animation, ...chunksIn(file, PICTURE_CHUNKS)];
  return writeContainer(picture, metadata, sink, () => appendAll(sink, pixels));
}
