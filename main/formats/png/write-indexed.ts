import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import { pngChunk } from './chunks';
import { bandsOf } from '../common/rasters/raster';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import {
  bitsToIndex,
  channelsOf,
  greyLevelsOf,
  indexedRows,
  packRow,
  paletteOf,
} from '../common/rasters/palette';
import type { Palette } from '../common/rasters/palette';
import { metadataChunks } from './write-metadata';

const SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const COLOR_TYPE = { grey: 0, palette: 3 };
const UNFILTERED = Buffer.of(0);
/** Where each pass starts, across and down, and how far it steps. */
const ONE_PASS = [[0, 0, 1, 1]] as const;
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
] as const;

function scanlines(rows: readonly Uint8Array[], bits: number, interlaced: boolean): Buffer {
  const lines: Uint8Array[] = [];
  for (const [left, top, across, down] of interlaced ? ADAM7_PASSES : ONE_PASS) {
    for (const row of rows.filter((_, y) => y % down === top)) {
      const taken = across === 1 ? row : row.filter((_, x) => x % across === left);
      if (taken.length > 0) lines.push(UNFILTERED, packRow(taken, bits));
    }
  }
  return Buffer.concat(lines);
}

function paletteChunks(colors: Palette): Buffer[] {
  const entries = colors.map(channelsOf);
  const alphas = entries.map(([, , , alpha]) => alpha);
  const translucent = alphas.findLastIndex((alpha) => alpha < 255) + 1;
  return [
    pngChunk('PLTE', Buffer.from(entries.flatMap((entry) => entry.slice(0, 3)))),
    ...(translucent > 0 ? [pngChunk('tRNS', Buffer.from(alphas.slice(0, translucent)))] : []),
  ];
}

/** Writes a palette, or the source's few greys, if they hold the picture exactly. Says whether it did. */
export async function encodeIndexedPng(encoding: EncoderInput, sink: Sink): Promise<boolean> {
  const { raster, channels, metadata, options, inherited } = encoding;
  const { palette = inherited.palette, progressive = inherited.progressive ?? false } = options;
  const colors = await (palette
    ? paletteOf(raster)
    : greyLevelsOf(raster, 0, channels === 1 ? inherited.bits : undefined));
  if (!colors) return false;

  const bits = bitsToIndex(colors, [1, 2, 4]);
  const rows: Uint8Array[] = [];
  for (const rect of bandsOf(raster))
    for (const row of await indexedRows(raster, 0, rect, colors)) rows.push(row);
  const header = Buffer.alloc(13);
  header.writeUInt32BE(raster.width, 0);
  header.writeUInt32BE(raster.height, 4);
  header.set([bits, palette ? COLOR_TYPE.palette : COLOR_TYPE.grey, 0, 0, Number(progressive)], 8);
  const data = await promisify(deflate)(scanlines(rows, bits, progressive), { level: 9 });
  await appendAll(sink, [
    SIGNATURE,
    pngChunk('IHDR', header),
    ...metadataChunks(metadata),
    ...(palette ? paletteChunks(colors) : []),
    pngChunk('IDAT', data),
    pngChunk('IEND'),
  ]);
  return true;
}
