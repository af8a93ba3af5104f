import { Hasher } from '../../base/hash';
import { mosaic } from '../../engine/mosaic';
import { sourcePicture, type Picture } from '../../engine/picture';
import { intersect, rectOf, sizeOf, type Rect } from '../../base/geometry/rect';
import { sampledPosition, type PixelRequest, type PixelSource } from '../../pixels/pixel-source';
import { allocatePixels, type Pixels } from '../../pixels/pixels';
import { flat, onPlane, type Excerpt } from './excerpt';
import { loadTile } from './tile-files';
import { cellsUnder, TILE_SIDE, type Tiles } from '../../document/marks/tiles';

interface StoredTile {
  readonly rect: Rect;
  readonly reference: string;
}

export function wordsOf({ data }: Pixels): Uint32Array {
  return new Uint32Array(data.buffer, data.byteOffset, data.byteLength / 4);
}

function copySamples(
  tile: Pixels,
  cell: Rect,
  into: Pixels,
  { rect, step }: PixelRequest,
  window: Rect,
): void {
  const [from, to] = [wordsOf(tile), wordsOf(into)];
  const words = from.length / TILE_SIDE ** 2;
  const within = (length: number, position: (index: number) => number): [number, number][] =>
    Array.from({ length }, (_, index): [number, number] => [index, position(index)]).filter(
      ([, at]) => at >= 0 && at < TILE_SIDE,
    );
  const columns = within(
    rect.width,
    (x) => window.x + sampledPosition(rect.x + x, step, window.width) - cell.x,
  );
  const rows = within(
    rect.height,
    (y) => window.y + sampledPosition(rect.y + y, step, window.height) - cell.y,
  );
  for (const [y, tileY] of rows) {
    for (const [x, tileX] of columns) {
      const [source, target] = [(tileY * TILE_SIDE + tileX) * words, (y * rect.width + x) * words];
      for (let word = 0; word < words; word++) to[target + word] = from[source + word] ?? 0;
    }
  }
}

function sourceOf(stored: readonly StoredTile[], excerpt: Excerpt): PixelSource {
  const { window, depth: format, space, resources } = excerpt;
  return {
    id: new Hasher().text(JSON.stringify([window, format, space.id, stored])).digest(),
    ...sizeOf(window),
    format,
    space,
    opaque: false,
    frames: 1,
    async read(request: PixelRequest): Promise<Pixels> {
      const pixels = allocatePixels(request.rect, format);
      await Promise.all(
        stored.map(async ({ rect, reference }) => {
          copySamples(await loadTile(resources, reference, format), rect, pixels, request, window);
        }),
      );
      return pixels;
    },
  };
}

/** The stored tiles that these pixels of the excerpt show. */
function tilesUnder(tiles: Tiles, excerpt: Excerpt, rect: Rect): StoredTile[] {
  const shown =
    intersect(onPlane(excerpt, rect), excerpt.window) ?? rectOf({ width: 0, height: 0 });
  return cellsUnder(shown).flatMap((cell) => {
    const reference = tiles[cell.name];
    return reference === undefined ? [] : [{ rect: cell.rect, reference }];
  });
}

const keys = new WeakMap<Tiles, string>();

function keyOf(tiles: Tiles): string {
  const key = keys.get(tiles) ?? new Hasher().text(JSON.stringify(tiles)).digest();
  keys.set(tiles, key);
  return key;
}

/** Each part of the picture is known by the tiles under it, so a new tile replaces only itself. */
export function tilePicture(tiles: Tiles, excerpt: Excerpt): Picture {
  return mosaic(flat(excerpt, [0, 0, 0, 0]), {
    key: JSON.stringify([keyOf(tiles), excerpt.window, excerpt.level]),
    over(rect) {
      const stored = tilesUnder(tiles, excerpt, rect);
      if (stored.length === 0) return undefined;
      return sourcePicture(sourceOf(stored, excerpt), 0, 2 ** excerpt.level);
    },
  });
}
