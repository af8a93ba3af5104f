import { area, enclose, joinNeighbours, type Rect } from '../base/geometry/rect';
import { DispatchData } from './dispatch-data';
import { Dispatcher } from './dispatcher';
import { fuse } from './fusion';
import { readsOnlySources, type Program } from './program';
import { leafRegions, missesChanges } from './regions-read';
import { piecesOf } from './mosaic';
import type { MosaicPicture, PassPicture, Picture } from './picture';
import { Pace } from './pace';
import { Pipelines, type Shader } from './pipelines';
import type { Scan } from './scan';
import { scanReader } from './scan';
import type { EngineCounts, EngineSettings } from './settings';
import { splitRequest } from './splitting';
import { TileGrid } from './tile-grid';
import type { TilePool } from './tile-pool';
import { TileSet } from './tile-set';
import { traversalOf } from './traversal';
import type { Uploader } from './uploader';

/** Each level of a pull may pin this share of what is left, so that deep stacks fit too. */
const SHARE_OF_HEADROOM = 1 / 3;
/** The last level has no others to leave room for. */
const LAST_SHARE_OF_HEADROOM = 0.6;
const MIN_INPUT_PAGES = 9;
/** For fewer, a GPU is done sooner than the host could prepare a second dispatch. */
const TILES_WORTH_A_DISPATCH = 256;

/** Pulls tiles through the graph. It serves one request at a time. */
export class Evaluator {
  readonly #pool: TilePool;
  readonly #settings: EngineSettings;
  readonly #counts: EngineCounts;
  readonly #pipelines: Pipelines;
  readonly #dispatcher: Dispatcher;
  readonly #uploader: Uploader;
  readonly #pace: Pace;

  constructor(
    device: GPUDevice,
    pool: TilePool,
    uploader: Uploader,
    settings: EngineSettings,
    counts: EngineCounts,
  ) {
    this.#pool = pool;
    this.#settings = settings;
    this.#counts = counts;
    this.#pipelines = new Pipelines(device, settings);
    this.#dispatcher = new Dispatcher(device, pool);
    this.#uploader = uploader;
    this.#pace = new Pace(device.queue, settings);
  }

  /** Pins the tiles under `rects`, making those that are not cached. The caller releases them. */
  async pull(picture: Picture, rects: readonly Rect[], signal?: AbortSignal): Promise<TileSet> {
    const tiles = new TileSet(this.#pool, picture, new TileGrid(picture, this.#settings.tileSize));
    const missing = tiles.grid.covering(rects).filter((index) => !tiles.adopt(index));
    if (missing.length === 0) return tiles;
    try {
      if (picture.kind === 'source') {
        await this.#uploader.upload(picture, tiles, missing, signal);
        this.#counts.tilesUploaded += missing.length;
      } else if (picture.kind === 'mosaic') {
        await this.#borrow(picture, tiles, missing, signal);
      } else {
        await this.#compute(picture, tiles, missing, signal);
      }
      return tiles;
    } catch (error) {
      tiles.release();
      throw error;
    }
  }

  async scan(scan: Scan, rect: Rect, signal?: AbortSignal): Promise<void> {
    const program = fuse(scanReader(scan), this.#settings.fuse);
    const shader = this.#pipelines.get(program, undefined);
    for (const regions of this.#split(program, shader, [rect])) {
      const region = enclose(regions);
      await this.#withLeaves(program, [region], shader, signal, (pipeline, data) => {
        data.setRegion(region);
        this.#dispatcher.run(pipeline, data, scan.workgroups(region), scan.bindings);
      });
    }
  }

  async compile(picture: PassPicture): Promise<void> {
    await this.#pipelines.get(fuse(picture, this.#settings.fuse), picture.format).compiling;
  }

  destroy(): void {
    this.#dispatcher.destroy();
  }

  async #borrow(
    picture: MosaicPicture,
    tiles: TileSet,
    missing: readonly number[],
    signal?: AbortSignal,
  ): Promise<void> {
    const rects = missing.map((index) => tiles.grid.rect(index));
    for (const [piece, parts] of piecesOf(picture, rects)) {
      const borrowed = await this.pull(piece, parts, signal);
      // A mosaic's tile has the key of the tile that it is taken from.
      for (const index of borrowed.indices) tiles.adopt(index);
      borrowed.release();
    }
  }

  async #compute(
    picture: PassPicture,
    tiles: TileSet,
    missing: readonly number[],
    signal?: AbortSignal,
  ): Promise<void> {
    const { fuse: fused, software } = this.#settings;
    let changed = missing;
    // Most tiles are nowhere near a logo or a small layer, and need not pay for it.
    if (software || missing.length >= TILES_WORTH_A_DISPATCH) {
      const plain = fuse(picture, fused, true);
      const reached = new Set(
        missing.filter((index) => missesChanges(plain, tiles.grid.rect(index))),
      );
      await this.#fill(
        plain,
        tiles,
        missing.filter((index) => !reached.has(index)),
        signal,
      );
      changed = [...reached];
    }
    if (changed.length > 0) await this.#fill(fuse(picture, fused), tiles, changed, signal);
  }

  async #fill(
    program: Program,
    tiles: TileSet,
    missing: readonly number[],
    signal?: AbortSignal,
  ): Promise<void> {
    if (missing.length === 0) return;
    const { grid, picture } = tiles;
    // It compiles while the inputs do.
    const shader = this.#pipelines.get(program, picture.format);
    const traversal = traversalOf(program, picture.format, this.#settings.software);
    const unfilled = new Map(missing.map((index) => [index, area(grid.rect(index))]));
    const rects = missing.map((index) => grid.rect(index));
    for (const jobs of this.#split(program, shader, rects)) {
      await this.#withLeaves(program, jobs, shader, signal, (pipeline, data) => {
        this.#dispatcher.fill(pipeline, data, tiles, jobs, traversal);
        for (const job of jobs) {
          const index = grid.indexAt(job.x, job.y);
          const left = (unfilled.get(index) ?? 0) - area(job);
          unfilled.set(index, left);
          if (left > 0) continue;
          tiles.commit(index);
          this.#counts.tilesComputed++;
        }
      });
    }
  }

  #split(program: Program, { speed }: Shader, rects: readonly Rect[]): Iterable<Rect[]> {
    const share = readsOnlySources(program) ? LAST_SHARE_OF_HEADROOM : SHARE_OF_HEADROOM;
    return splitRequest(program, rects, {
      tileSize: this.#settings.tileSize,
      pages: Math.max(MIN_INPUT_PAGES, this.#pool.headroom * share),
      speed,
      minPixels: this.#settings.minSlicePixels,
    });
  }

  async #withLeaves(
    program: Program,
    rects: readonly Rect[],
    { compiling, speed }: Shader,
    signal: AbortSignal | undefined,
    dispatch: (pipeline: GPUComputePipeline, data: DispatchData) => void,
  ): Promise<void> {
    const regions = leafRegions(program, joinNeighbours(rects));
    const leaves: TileSet[] = [];
    try {
      for (const [index, leaf] of program.leaves.entries()) {
        leaves.push(await this.pull(leaf, regions[index] ?? [], signal));
      }
      const pipeline = await compiling;
      const work = program.cost * rects.reduce((sum, rect) => sum + area(rect), 0);
      await this.#pace.run(speed, work, () => {
        signal?.throwIfAborted();
        dispatch(pipeline, new DispatchData(program, leaves));
        this.#counts.dispatches++;
      });
    } finally {
      for (const leaf of leaves) leaf.release();
    }
  }
}
