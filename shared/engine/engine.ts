import pLimit from 'p-limit';
import type { GpuError } from '../base/errors';
import { cutAlongGrid, rectOf, type Point, type Rect, type Size } from '../base/geometry/rect';
import { allocatePixels, BYTES_PER_PIXEL, type Pixels, type SampleFormat } from '../pixels/pixels';
import { toFormat } from './to-format';
import { DeviceHealth } from './device-health';
import { Downloader, type Download } from './downloader';
import { Evaluator } from './evaluator';
import { Pages } from './pages';
import type { Picture } from './picture';
import { scanReader, type Scan } from './scan';
import {
  engineSettings,
  type EngineCounts,
  type EngineOptions,
  type EngineSettings,
} from './settings';
import { SpareBuffers } from './spare-buffers';
import { TileCopier } from './tile-copier';
import { TileGrid } from './tile-grid';
import { largestBuffer, TilePool } from './tile-pool';
import { tileKey, type TileSet } from './tile-set';
import { transferShape, transfersOf, turnShape, turnsOf, type Transfer } from './turns';
import { Uploader } from './uploader';

export interface Request {
  /** By default, the whole picture. */
  readonly rect?: Rect | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface ReadRequest extends Request {
  /** By default, the document's depth. */
  readonly format?: SampleFormat | undefined;
  /** Memory to fill, of the right size and format. Reusing it saves the system's page faults. */
  readonly into?: Pixels | undefined;
}

/** Whole rows of a picture, from `top` down. */
export interface Band extends Pixels {
  readonly top: number;
}

/**
 * Turns pictures into pixels on one device. Requests may overlap: they take turns.
 * After a `GpuError` with `failure` set, the engine is spent and its owner makes another.
 */
export class Engine {
  readonly settings: EngineSettings;
  readonly counts: EngineCounts = {
    dispatches: 0,
    tilesComputed: 0,
    tilesUploaded: 0,
    tilesReadBack: 0,
  };
  readonly spareBuffers = new SpareBuffers();
  readonly #health: DeviceHealth;
  readonly #pool: TilePool;
  readonly #copier: TileCopier | undefined;
  readonly #uploader: Uploader;
  readonly #evaluator: Evaluator;
  readonly #downloader: Downloader;
  readonly #turns = pLimit(1);

  constructor(
    readonly device: GPUDevice,
    options: EngineOptions = {},
  ) {
    const wanted = engineSettings(device.adapterInfo, options);
    this.settings = { ...wanted, budget: Math.min(wanted.budget, largestBuffer(device)) };
    const { tileSize, budget } = this.settings;
    this.#health = new DeviceHealth(device);
    this.#pool = new TilePool(device, tileSize * tileSize * BYTES_PER_PIXEL.u8, budget);
    this.#copier = this.settings.software ? undefined : new TileCopier(device, this.#pool);
    this.#uploader = new Uploader(this, this.#pool, this.#copier, this.#health);
    this.#evaluator = new Evaluator(device, this.#pool, this.#uploader, this.settings, this.counts);
    this.#downloader = new Downloader(device, this.#pool, this.#copier);
  }

  get failure(): GpuError | undefined {
    return this.#health.failure;
  }

  /** Bytes of GPU memory that the tile cache occupies. */
  get memory(): number {
    return this.#pool.buffer.size;
  }

  /** Bytes of the budget that nothing is using at this moment. */
  get freeMemory(): number {
    return this.#pool.headroom * this.#pool.pageBytes;
  }

  /** Room for so many words within the budget. The caller releases it. */
  pages(words: number): Pages {
    return new Pages(this.device, this.#pool, words);
  }

  /** Whether all of `rect` is in the cache. */
  holds(picture: Picture, rect: Rect = rectOf(picture)): boolean {
    const grid = new TileGrid(picture, this.settings.tileSize);
    return grid.covering([rect]).every((index) => this.#pool.has(tileKey(picture, grid, index)));
  }

  /** Compiles the picture's shader without running it. Throws a `ShaderError` if it is wrong. */
  async compile(picture: Picture): Promise<void> {
    if (picture.kind === 'pass') await this.#evaluator.compile(picture);
  }

  /** Evaluates into the cache, and resolves when the GPU has finished. */
  async prepare(picture: Picture, request: Request = {}): Promise<void> {
    for (const turn of turnsOf(this.settings, picture, request.rect)) {
      await this.#cache(picture, turn, request.signal);
    }
    await this.device.queue.onSubmittedWorkDone();
  }

  async read(picture: Picture, request: ReadRequest = {}): Promise<Pixels> {
    const { rect = rectOf(picture), format = picture.depth, signal } = request;
    const rounded = toFormat(picture, format);
    const turns = turnsOf(this.settings, rounded, rect);
    const transfers = transfersOf(turns, transferShape(this.settings, format, rect.width));
    const pixels = request.into ?? allocatePixels(rect, format);
    // The next part is on the queue while this one is copied out.
    let previous: Promise<void> = Promise.resolve();
    for (const transfer of transfers) {
      const [download] = await Promise.all([this.#download(rounded, transfer, signal), previous]);
      previous = this.#health.guard(download.finish(pixels, rect));
    }
    await previous;
    return pixels;
  }

  /** Reads the whole picture from the top down, so that it never has to fit in memory. */
  async *bands(
    picture: Picture,
    request: Omit<ReadRequest, 'rect' | 'into'> = {},
  ): AsyncGenerator<Band> {
    const format = request.format ?? picture.depth;
    const rounded = toFormat(picture, format);
    const { width } = picture;
    const rows = (shape: typeof turnShape): Size => ({
      ...shape(this.settings, format, width),
      width,
    });
    const bands = transfersOf(cutAlongGrid(rectOf(picture), rows(turnShape)), rows(transferShape));
    const readBand = async ({ rect, turn }: Transfer): Promise<Pixels> => {
      if (turn) await this.#cache(rounded, turn, request.signal);
      return this.read(picture, { ...request, rect });
    };
    let next: Promise<Pixels> | undefined;
    for (const [index, band] of bands.entries()) {
      const pixels = await (next ?? readBand(band));
      const following = bands[index + 1];
      next = following && readBand(following);
      // It fails where it is awaited, or not at all if the caller stops first.
      next?.catch(() => undefined);
      yield { ...pixels, top: band.rect.y };
    }
  }

  /** Copies part of a picture into a texture of the same format, without leaving the GPU. */
  async paint(
    picture: Picture,
    texture: GPUTexture,
    origin: Point,
    request: Request = {},
  ): Promise<void> {
    for (const part of turnsOf(this.settings, picture, request.rect)) {
      await this.#withTiles(picture, part, request.signal, (tiles) => {
        this.#downloader.toTexture(tiles, part, texture, origin);
      });
    }
  }

  /**
   * As `paint`, for several pieces in one turn: each turn costs a wait for the device. A `fleeting`
   * frame of a drag is spared even that, and a failure in it is reported by the next request.
   */
  paintPieces(
    pieces: readonly (readonly [Picture, Rect])[],
    texture: GPUTexture,
    origin: Point,
    { signal, fleeting }: Pick<Request, 'signal'> & { readonly fleeting?: boolean } = {},
  ): Promise<void> {
    const paint = async (): Promise<void> => {
      for (const [picture, rect] of pieces) {
        for (const part of turnsOf(this.settings, picture, rect)) {
          const tiles = await this.#evaluator.pull(picture, [part], signal);
          try {
            this.#downloader.toTexture(tiles, part, texture, origin);
          } finally {
            tiles.release();
          }
        }
      }
    };
    return this.#takeTurn(signal, paint, fleeting);
  }

  /** Resolves when every dispatch of the scan is on the queue. */
  async scan(scan: Scan, { rect, signal }: Request = {}): Promise<void> {
    const { width, height } = scanReader(scan);
    for (const part of turnsOf(this.settings, { width, height, format: 'u8' }, rect)) {
      await this.#takeTurn(signal, () => this.#evaluator.scan(scan, part, signal));
    }
  }

  /** Gives commands of the caller's own a turn, with the same checks for errors. */
  run<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    return this.#takeTurn(signal, work);
  }

  /** Maps a readback buffer of the caller's own. */
  map(staging: GPUBuffer): Promise<undefined> {
    return this.#health.guard(staging.mapAsync(GPUMapMode.READ));
  }

  /** Gives the cache's memory back, for when nothing is open. Compiled shaders stay. */
  emptyCache(): Promise<void> {
    this.spareBuffers.destroy();
    return this.#takeTurn(undefined, () => Promise.resolve(this.#pool.empty()));
  }

  destroy(): void {
    this.#health.fail('The GPU engine was shut down.');
    this.#evaluator.destroy();
    this.#uploader.destroy();
    this.#downloader.destroy();
    this.#copier?.destroy();
    this.spareBuffers.destroy();
    this.#pool.destroy();
  }

  #cache(picture: Picture, rect: Rect, signal: AbortSignal | undefined): Promise<void> {
    return this.#withTiles(picture, rect, signal, () => undefined);
  }

  async #download(
    picture: Picture,
    { rect, turn }: Transfer,
    signal: AbortSignal | undefined,
  ): Promise<Download> {
    if (turn) await this.#cache(picture, turn, signal);
    return this.#withTiles(picture, rect, signal, (tiles) => {
      this.counts.tilesReadBack += tiles.indices.length;
      return this.#downloader.toHost(tiles, rect);
    });
  }

  #withTiles<Result>(
    picture: Picture,
    rect: Rect,
    signal: AbortSignal | undefined,
    use: (tiles: TileSet) => Result,
  ): Promise<Result> {
    return this.#takeTurn(signal, async () => {
      const tiles = await this.#evaluator.pull(picture, [rect], signal);
      try {
        return use(tiles);
      } finally {
        tiles.release();
      }
    });
  }

  /** The next turn does not wait for this one's verdict, and a `fleeting` caller does not either. */
  async #takeTurn<Result>(
    signal: AbortSignal | undefined,
    work: () => Promise<Result>,
    fleeting = false,
  ): Promise<Result> {
    const { result, verdict } = await this.#turns(() => {
      signal?.throwIfAborted();
      return this.#health.watch(work);
    });
    if (!fleeting) await verdict;
    return result;
  }
}
