import paging from '@shaders/engine/pages.wgsl?raw';
import byteOrder from '@shaders/jpeg/byte-order.wgsl?raw';
import cosines from '@shaders/jpeg/cosines.wgsl?raw';
import decoding from '@shaders/jpeg/decode-region.wgsl?raw';
import readValues from '@shaders/jpeg/read-values.wgsl?raw';
import { area, clampToEdges, fromEdges, grow, type Rect } from '../../base/geometry/rect';
import { usualLength, type Calculation, type EntryPoint } from '../../engine/calculation';
import type { TileSet } from '../../engine/tile-set';
import type { IndexedScan } from './index-scan';
import { BLOCK_SIDE, unitsOf, type JpegLayout } from './scan';

const code = paging + byteOrder + cosines + readValues + decoding;
const DECODE_BLOCKS = { code, entry: 'decode_blocks' };
const FILL_TILES = { code, entry: 'fill_tiles' };

export const DECODING_SHADERS: readonly EntryPoint[] = [DECODE_BLOCKS, FILL_TILES];

const LANES = 64;
const BLOCK_WORDS = 16;
const WORD_BYTES = 4;
/** Halved chroma is blended with the sample beside it. */
const CHROMA_REACH = 2;

/** The units that are read for a rectangle of the upright picture, counted in steps. */
function unitsUnder(layout: JpegLayout, { x, y, width, height }: Rect, step: number): Rect {
  const { sampling, turning } = layout;
  const upright = { x: x * step, y: y * step, width: width * step, height: height * step };
  const turned = turning.sideways
    ? { x: upright.y, y: upright.x, width: upright.height, height: upright.width }
    : upright;
  const stored = {
    ...turned,
    ...(turning.reverseX && { x: layout.width - turned.x - turned.width }),
    ...(turning.reverseY && { y: layout.height - turned.y - turned.height }),
  };
  const read = clampToEdges(grow(stored, CHROMA_REACH), layout);
  const [across, down] = [sampling.x * BLOCK_SIDE, sampling.y * BLOCK_SIDE];
  return fromEdges(
    Math.floor(read.x / across),
    Math.floor(read.y / down),
    Math.ceil((read.x + read.width) / across),
    Math.ceil((read.y + read.height) / down),
  );
}

/** Fills `rect` of the tiles. The calculation must have the engine's turn. */
export async function decodeRegion(
  calculation: Calculation,
  { layout, picture, pages }: IndexedScan,
  tiles: TileSet,
  rect: Rect,
  step: number,
): Promise<void> {
  const units = unitsUnder(layout, rect, step);
  const blocks =
    area(units) * unitsOf(layout, layout.sampling, layout.channels.length).blocksInEach;
  const tileSize = tiles.grid.tile.width;
  const jobs = tiles.grid.cut(rect);
  const { reverseX, reverseY, sideways } = layout.turning;
  const request = [
    ...[units.x, units.y, units.width, units.height],
    ...[reverseX, reverseY, sideways].map(Number),
    ...[pages.length, step, tileSize, jobs.length],
    ...jobs.flatMap(({ x, y, width, height }) => [
      ...[x, y, width, height],
      tiles.offsetAt(x, y) / WORD_BYTES,
    ]),
  ];
  const region = new Uint32Array(usualLength(request.length + 2));
  region.set(request);

  const samples = calculation.engine.pages(blocks * BLOCK_WORDS);
  try {
    await calculation.together(async (together) => {
      const table = await together.holding(pages.table(samples));
      const given = [table, await together.holding(picture), await together.holding(region)];
      const run = (shader: EntryPoint, invocations: number): Promise<void> =>
        together.dispatch({
          ...shader,
          buffers: [pages.buffer, ...given],
          workgroups: Math.ceil(invocations / LANES),
        });
      await run(DECODE_BLOCKS, blocks);
      await run(FILL_TILES, jobs.length * tileSize ** 2);
    });
  } finally {
    samples.release();
  }
}
