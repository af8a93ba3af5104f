import { buildHeader } from '../common/codec/build-header';
import type { ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, damaged } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import { orientationOf, readExif } from '../common/metadata/exif';
import { metadataFromPng } from './read-metadata';
import { uprightResolution, uprightSize } from '../common/rasters/orientation';
import { decodeWithVips } from '../common/rasters/vips-decode';
import { chunkData, MAX_CHUNK_BYTES, pngChunks, type PngChunk } from './chunks';
import { COLOR_CHUNKS, pngColor } from './color';

/** By type. */
type Chunks = ReadonlyMap<string, Buffer>;

const DEPTHS_BY_COLOR_TYPE: Readonly<Record<number, readonly number[]>> = {
  0: [1, 2, 4, 8, 16],
  2: [8, 16],
  3: [1, 2, 4, 8],
  4: [8, 16],
  6: [8, 16],
};
const [COLOR_BIT, ALPHA_BIT] = [2, 4];
const CRITICAL_CHUNKS = ['IHDR', 'PLTE', 'IDAT'];
const OTHER_CHUNKS = ['tRNS', 'acTL', ...COLOR_CHUNKS];

/** The first of each kind that matters. libpng checks the later parts of the picture data. */
function readChunks(source: ByteSource): { chunks: Chunks; all: PngChunk[] } {
  const [chunks, all] = [new Map<string, Buffer>(), [] as PngChunk[]];
  for (const chunk of pngChunks(source)) {
    all.push(chunk);
    const { type } = chunk;
    const critical = CRITICAL_CHUNKS.includes(type);
    if (chunks.has(type) || !(critical || OTHER_CHUNKS.includes(type))) continue;
    const data =
      chunk.end - chunk.start > MAX_CHUNK_BYTES ? Buffer.alloc(0) : chunkData(source, chunk);
    if (!data && critical) throw damaged(`the checksum of its ${type} chunk is wrong`);
    if (!data) continue;
    if (type === 'IHDR' && data.length === 13) {
      checkClaimedSize({ width: data.readUInt32BE(0), height: data.readUInt32BE(4) });
    }
    chunks.set(type, data);
  }
  return { chunks, all };
}

export function readPng(source: ByteSource): Header {
  const { chunks, all } = readChunks(source);
  const header = chunks.get('IHDR');
  if (header?.length !== 13) throw damaged('it has no header');
  const [depth, colorType] = [header.readUInt8(8), header.readUInt8(9)];
  if (!DEPTHS_BY_COLOR_TYPE[colorType]?.includes(depth)) {
    throw damaged(`PNG has no colour type ${colorType} with a depth of ${depth}`);
  }
  if (!chunks.has('IDAT')) throw damaged('it has no picture data');

  const metadata = metadataFromPng(source, all);
  const orientation = orientationOf(readExif(metadata.exif)?.root);
  const shape = {
    ...uprightSize({ width: header.readUInt32BE(0), height: header.readUInt32BE(4) }, orientation),
    format: depth === 16 ? 'u16' : 'u8',
    colorModel: colorType & COLOR_BIT ? 'rgb' : 'grey',
    frames: 1,
  } as const;
  const { icc, ...color } = pngColor(chunks, metadata.icc, shape.colorModel === 'grey');
  const animation = chunks.get('acTL');
  return buildHeader({
    ...shape,
    ...color,
    hasAlpha: (colorType & ALPHA_BIT) !== 0 || chunks.has('tRNS'),
    unreadFrames: animation?.length === 8 ? Math.max(animation.readUInt32BE(0) - 1, 0) : 0,
    metadata: { ...metadata, icc, resolution: uprightResolution(metadata.resolution, orientation) },
    decode: (signal) => decodeWithVips(source.location, { ...shape, orientation }, signal),
  });
}
