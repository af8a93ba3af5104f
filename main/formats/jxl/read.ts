import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import type { JxlImage } from 'jxl-oxide-wasm';
import { messageOf } from '@shared/base/errors';
import type { Rect } from '@shared/base/geometry/rect';
import { unreadFramesNotices } from '../common/codec/build-header';
import { memoryBytes, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged, DecodeError, truncated } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import type { Metadata } from '../common/metadata/metadata';
import { readExif, resolutionOf } from '../common/metadata/exif';
import { xmpText } from '../common/metadata/xmp';
import { boxesIn } from '../common/bytes/boxes';
import { readPng } from '../png/read';

type Decoder = typeof import('jxl-oxide-wasm');

/** The decoder holds every channel as floats, in the 4 GB that WebAssembly can address. */
const MAX_MEGAPIXELS = 100;
const PIECE_BYTES = 2 ** 16;
const MAX_BOX_BYTES = 2 ** 24;
const CORNER: Rect = { x: 0, y: 0, width: 1, height: 1 };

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

/** Empty if it is damaged or absurdly long. */
function unpack(bytes: Buffer): Buffer {
  try {
    return brotliDecompressSync(bytes, { maxOutputLength: MAX_BOX_BYTES });
  } catch {
    return Buffer.alloc(0);
  }
}

function readMetadata(source: ByteSource): Metadata {
  if (!startsWith(source.read(0, 8), 'JXL ', 4)) return {};
  const boxes = boxesIn(source, 0, source.size).filter(
    ({ start, end }) => end - start >= 4 && end - start <= MAX_BOX_BYTES,
  );
  const contents = (name: string): Buffer | undefined => {
    const box = boxes.find(
      ({ type, start }) =>
        type === name || (type === 'brob' && startsWith(source.read(start, 4), name)),
    );
    const bytes = box && source.read(box.start, box.end - box.start);
    return bytes && box.type === 'brob' ? unpack(bytes.subarray(4)) : bytes;
  };
  const block = contents('Exif');
  const exif = block && block.length > 4 ? block.subarray(4 + block.readUInt32BE(0)) : undefined;
  return { exif, xmp: xmpText(contents('xml ')), resolution: resolutionOf(readExif(exif)?.root) };
}

export function readJpegXl(source: ByteSource): Promise<Header> {
  return withImage(source, (image): Header => {
    const { width = 0, height = 0, numLoadedKeyframes } = image;
    const corner = firstFrame(image, CORNER);
    const unreadFrames = numLoadedKeyframes - 1;
    return {
      ...corner,
      width,
      height,
      unreadFrames,
      notices: [...corner.notices, ...unreadFramesNotices(unreadFrames)],
      metadata: { ...readMetadata(source), icc: corner.metadata.icc },
      decode: async (signal) => (await withImage(source, firstFrame)).decode(signal),
    };
  });
}
