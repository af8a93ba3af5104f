import { pipeline } from 'node:stream/promises';
import { createDeflate } from 'node:zlib';
import { rectOf, type Size } from '@shared/base/geometry/rect';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { memoryBytes } from '../common/bytes/byte-source';
import type { Sink } from '../common/bytes/sink';
import type { EmbeddedFile } from '../common/codec/book';
import type { EncoderInput } from '../common/codec/encoder';
import { greyLevelsOf, indexedRows, type Palette } from '../common/rasters/palette';
import { bandsOf, memoryRaster, type Raster } from '../common/rasters/raster';
import { HUFFMAN_FRAMES, readFrame } from '../jpeg/read';
import { ICC_PREFIX, MARKER, payloads, readJpegHead } from '../jpeg/segments';
import { encodeJpeg } from '../jpeg/write';
import { PREDICTOR } from '../tiff/page';
import { compress, samplesOf } from '../tiff/write-strips';
import { dictionary, type Entries } from './objects';

/** A page's picture as it is stored. */
export interface StoredPicture extends Size {
  readonly channels: number;
  readonly icc: Uint8Array | undefined;
  /** How its data is coded. */
  readonly entries: Entries;
  readonly data: Uint8Array | ((sink: Sink) => Promise<void>);
}

type Coding = Pick<StoredPicture, 'channels' | 'entries' | 'data'>;

const CHANNELS = { grey: 1, rgb: 3, lab: 3, cmyk: 4 };
/** The most that libvips codes in one piece. */
const MAX_FAX_ROWS = 32_768;

/** Adobe's programs store inks inverted, and every other has followed them. */
function jpegEntries(channels: number): Entries {
  const inverted = channels === CHANNELS.cmyk ? '[1 0 1 0 1 0 1 0]' : undefined;
  return { Filter: '/DCTDecode', BitsPerComponent: 8, Decode: inverted };
}

/** Viewers know no arithmetic coding, and take three channels for YCbCr unless Adobe's segment says otherwise. */
export function canEmbed(jpeg: Buffer): boolean {
  const { segments } = readJpegHead(memoryBytes(jpeg));
  const frame = segments.find(({ marker }) => HUFFMAN_FRAMES.includes(marker))?.data;
  const namedRgb = frame?.toString('latin1', 6, 7) === 'R';
  return (
    frame !== undefined && (!namedRgb || segments.some(({ marker }) => marker === MARKER.adobe))
  );
}

export function embeddedPicture({ bytes, metadata }: EmbeddedFile): StoredPicture {
  const { segments } = readJpegHead(memoryBytes(bytes));
  const { colorModel, ...size } = readFrame(segments);
  const channels = CHANNELS[colorModel];
  // Grey and CMYK were converted as they were read, so only the file has their profile.
  const parts = payloads(segments, MARKER.icc, ICC_PREFIX).sort(Buffer.compare);
  const own = Buffer.concat(parts.map((part) => part.subarray(2)));
  const icc = [own, metadata.icc].find((one) => one && readIccProfile(one)?.model === colorModel);
  return { ...size, channels, icc, entries: jpegEntries(channels), data: bytes };
}

async function faxCoding(
  raster: Raster,
  frame: number,
  whiteFirst: Palette,
  signal: AbortSignal | undefined,
): Promise<Coding> {
  const { width, height } = raster;
  const ink = new Uint8Array(width * height);
  for (const rect of bandsOf(raster)) {
    const rows = await indexedRows(raster, frame, rect, whiteFirst);
    ink.set(Buffer.concat(rows), rect.y * width);
  }
  for (let at = 0; at < ink.length; at++) if (ink[at]) ink[at] = 255;
  const DecodeParms = dictionary({ K: -1, Columns: width, Rows: height });
  return {
    channels: 1,
    entries: { Filter: '/CCITTFaxDecode', BitsPerComponent: 1, DecodeParms },
    data: await compress(ink, height, 'fax', signal),
  };
}

function exactCoding(raster: Raster, frame: number, { channels }: EncoderInput): Coding {
  const DecodeParms = dictionary({
    Predictor: PREDICTOR.horizontal,
    Colors: channels,
    Columns: raster.width,
  });
  async function* bands(): AsyncGenerator<Uint8Array> {
    for (const rect of bandsOf(raster))
      yield samplesOf(await raster.read({ rect, frame, step: 1 }), channels, true);
  }
  return {
    channels,
    entries: { Filter: '/FlateDecode', BitsPerComponent: 8, DecodeParms },
    data: (sink) =>
      pipeline(bands, createDeflate({ chunkSize: 2 ** 20 }), async (pieces) => {
        for await (const piece of pieces) await sink.append(piece as Buffer);
      }),
  };
}

function jpegCoding(pages: Raster, frame: number, encoding: EncoderInput): Coding {
  const { channels } = encoding;
  async function data(sink: Sink): Promise<void> {
    const page = pages.frames > 1 && (await pages.read({ rect: rectOf(pages), frame, step: 1 }));
    const raster = page ? memoryRaster({ ...page, frames: 1 }, page.data) : pages;
    await encodeJpeg({ ...encoding, raster, metadata: {} }, sink);
  }
  return { channels, entries: jpegEntries(channels), data };
}

/** Group 4 for black and white that was asked for or came so, and otherwise Deflate or JPEG. */
export async function encodedPicture(
  raster: Raster,
  frame: number,
  encoding: EncoderInput,
): Promise<StoredPicture> {
  const { lossless, inherited, metadata, signal } = encoding;
  const { width, height } = raster;
  const { icc } = metadata;
  const mayFax = inherited.bits === 1 && !icc && height <= MAX_FAX_ROWS;
  const levels = mayFax ? await greyLevelsOf(raster, frame, 1) : undefined;
  const coding = levels
    ? await faxCoding(raster, frame, levels.toReversed(), signal)
    : (lossless ? exactCoding : jpegCoding)(raster, frame, encoding);
  return { width, height, icc, ...coding };
}
