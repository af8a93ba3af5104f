import { clamp, cutAlongGrid, type Rect } from '../../base/geometry/rect';
import { Calculation, pipelineFor } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import type { TileDecoder } from '../../engine/tile-decoder';
import type { TileSet } from '../../engine/tile-set';
import { decodeRegion, DECODING_SHADERS } from './decode-region';
import { INDEXING_SHADERS, indexScan, type IndexedScan } from './index-scan';
import type { JpegScan } from './scan';

/** A region's samples take up to three bytes a pixel, and may have half of the memory that is free. */
const FREE_BYTES_PER_PIXEL = 6;
const MAX_REGION_SIDE = 4096;

/** Compiles the decoder's shaders side by side, where its first file would wait for each in turn. */
export async function compileJpegDecoder({ device }: Engine): Promise<void> {
  const shaders = [...INDEXING_SHADERS, ...DECODING_SHADERS];
  await Promise.all(shaders.map((shader) => pipelineFor(device, shader)));
}

/**
 * Decodes a baseline JPEG on the GPU, to exactly libjpeg's pixels. The compressed data and its index
 * are cached like tiles, and `load` is called again if they have been evicted.
 */
export class JpegDecoder implements TileDecoder {
  readonly #indexed = new WeakMap<Engine, IndexedScan>();
  #refused = false;

  /** `load` gives nothing for a file that is not plain baseline JPEG. */
  constructor(readonly load: () => Promise<JpegScan | undefined>) {}

  async check(engine: Engine, signal?: AbortSignal): Promise<boolean> {
    const indexed = await Calculation.use(engine, signal, (calculation) => this.#hold(calculation));
    indexed?.pages.release();
    return indexed !== undefined;
  }

  fill(
    engine: Engine,
    tiles: TileSet,
    rects: readonly Rect[],
    step: number,
    signal?: AbortSignal,
  ): Promise<boolean> {
    return Calculation.inTurn(engine, signal, async (calculation) => {
      const indexed = await this.#hold(calculation);
      if (!indexed) return false;
      try {
        for (const index of tiles.grid.covering(rects)) tiles.offset(index);
        const fitting = 2 ** Math.floor(Math.log2(engine.freeMemory / FREE_BYTES_PER_PIXEL) / 2);
        const side = Math.ceil(
          clamp(fitting, engine.settings.tileSize * 2, MAX_REGION_SIDE) / step,
        );
        for (const rect of rects.flatMap((all) => cutAlongGrid(all, { width: side, height: side })))
          await decodeRegion(calculation, indexed, tiles, rect, step);
        return true;
      } finally {
        indexed.pages.release();
      }
    });
  }

  async #hold(calculation: Calculation): Promise<IndexedScan | undefined> {
    const known = this.#indexed.get(calculation.engine);
    if (known?.pages.holdAgain()) return known;
    const scan = this.#refused ? undefined : await this.load();
    const indexed = scan && (await indexScan(calculation, scan));
    if (indexed) this.#indexed.set(calculation.engine, indexed);
    this.#refused = !indexed;
    return indexed;
  }
}
