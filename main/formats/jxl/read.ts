import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { JxlImage } from 'jxl-oxide-wasm';
import { messageOf } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import type { Rect } from '@shared/base/geometry/rect';
import { SRGB } from '@shared/pixels/color/color-space';
import { unreadFramesNotices } from '../common/codec/build-header';
import { fileBytes, memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, DecodeError, truncated } from '../common/bytes/decode-error';
import { createScratchFile } from '../common/bytes/scratch';
import type { Header } from '../common/codec/header';
import type { Raster } from '../common/rasters/raster';
import { readPng } from '../png/read';
import { readContainer } from './container';
import { decompress } from './libjxl';
import { readMetadata } from './read-metadata';

type Decoder = typeof import('jxl-oxide-wasm');

/** The decoder holds every channel as floats, in the 4 GB that WebAssembly can address. */
const MAX_MEGAPIXELS = 100;
const PIECE_BYTES = 2 ** 16;
const CORNER: Rect = { x: 0, y: 0, width: 1, height: 1 };
const CONVERTED: Notice = {
  code: 'color-changed',
  message: 'Its colours were converted from its own profile to sRGB.',
};

let decoder: Promise<Decoder> | undefined;

function loadDecoder(): Promise<Decoder> {
  return (decoder ??= import('jxl-oxide-wasm').then((library) => {
    const manifest = createRequire(import.meta.url).resolve('jxl-oxide-wasm/package.json');
    library.initSync({ module: readFileSync(join(dirname(manifest), 'jxl_oxide_wasm_bg.wasm')) });
    return library;
  }));
}

/** In pieces, so that the size is checked as soon as it is known. */
function feed(image: JxlImage, source: ByteSource): void {
  for (let at = 0; at < source.size; at += PIECE_BYTES) {
    image.feedBytes(source.read(at, Math.min(PIECE_BYTES, source.size - at)));
    if (!image.tryInit()) continue;
    const { width = 0, height = 0 } = image;
    checkClaimedSize({ width, height });
    if (width * height > MAX_MEGAPIXELS * 1e6) {
      throw new DecodeError(
        `it is too large at ${width} × ${height} pixels. JPEG XL is read up to ${MAX_MEGAPIXELS} megapixels`,
        'too-large',
      );
    }
  }
  if (!image.loaded) throw truncated();
}

async function withImage<Result>(
  source: ByteSource,
  use: (image: JxlImage) => Result,
): Promise<Result> {
  const image = new (await loadDecoder()).JxlImage();
  let usable = true;
  try {
    feed(image, source);
    return use(image);
  } catch (error) {
    // A decoder that stopped half way still holds the picture, and will not let go of it.
    usable = !(error instanceof Error && error.name === 'RuntimeError');
    throw error instanceof DecodeError ? error : damaged(messageOf(error));
  } finally {
    if (usable) image.free();
  }
}

/** The decoder gives pixels only as a PNG, upright and with their depth and colour declared. */
function firstFrame(image: JxlImage, region?: Rect): Header {
  if (region) image.renderingRegion = { left: region.x, top: region.y, ...region };
  return readPng(memoryBytes(image.render(0).encodeToPng()));
}

/** The usual decoder squeezes a lossy picture into sRGB's gamut, whatever its own is. */
async function decodeWide(source: ByteSource, signal: AbortSignal | undefined): Promise<Raster[]> {
  const file = await createScratchFile();
  try {
    await decompress({ bytes: source.read(0, source.size), to: file.path }, signal).catch(() => {
      signal?.throwIfAborted();
      throw damaged('it cannot be decoded, or is too large for the decoder');
    });
    const { size } = await file.handle.stat();
    return await readPng(fileBytes(file.path, file.handle.fd, size)).decode(signal);
  } finally {
    await file.close();
  }
}

export function readJpegXl(source: ByteSource): Promise<Header> {
  return withImage(source, (image): Header => {
    const { width = 0, height = 0, numLoadedKeyframes } = image;
    const corner = firstFrame(image, CORNER);
    const unreadFrames = numLoadedKeyframes - 1;
    const container = readContainer(source);
    const { xyb, hasProfile, bits } = container.header;
    // The decoder cannot bring a lossy picture back to a profile that is more than primaries and a curve.
    const converted = xyb && hasProfile;
    const wide = xyb && bits <= 16 && corner.format !== 'f32' && corner.space.id !== SRGB.id;
    return {
      ...corner,
      width,
      height,
      unreadFrames,
      notices: [
        ...corner.notices,
        ...(converted ? [CONVERTED] : []),
        ...unreadFramesNotices(unreadFrames),
      ],
      metadata: {
        ...readMetadata(source, container),
        icc: corner.metadata.icc,
        convertedFrom: converted ? 'its own profile' : undefined,
      },
      decode: async (signal) =>
        wide ? decodeWide(source, signal) : (await withImage(source, firstFrame)).decode(signal),
    };
  });
}
