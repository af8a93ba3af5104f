import { cutAlongGrid, fromEdges, type Rect, type Size } from '../base/geometry/rect';
import { BYTES_PER_PIXEL, type SampleFormat } from '../pixels/pixels';

/** Deeper formats get shorter tiles, so that every tile fills one page and the pool never fragments. */
export function tileShape(tileSize: number, format: SampleFormat): Size {
  return { width: tileSize, height: (tileSize * 4) / BYTES_PER_PIXEL[format] };
}

/** Numbers the tiles of one picture row by row. */
export class TileGrid {
  readonly tile: Size;
  readonly columns: number;
  readonly #size: Size;

  constructor(picture: Size & { readonly format: SampleFormat }, tileSize: number) {
    this.#size = picture;
    this.tile = tileShape(tileSize, picture.format);
    this.columns = Math.ceil(picture.width / tileSize);
  }

  indexAt(x: number, y: number): number {
    return Math.floor(y / this.tile.height) * this.columns + Math.floor(x / this.tile.width);
  }

  /** The part of the tile that lies inside the picture. */
  rect(index: number): Rect {
    const x = (index % this.columns) * this.tile.width;
    const y = Math.floor(index / this.columns) * this.tile.height;
    return fromEdges(
      x,
      y,
      Math.min(x + this.tile.width, this.#size.width),
      Math.min(y + this.tile.height, this.#size.height),
    );
  }

  /** The tiles that `rects` touch, in order. */
  covering(rects: readonly Rect[]): number[] {
    const indices = new Set<number>();
    for (const { x, y, width, height } of rects) {
      const first = this.indexAt(x, y);
      const span = this.indexAt(x + width - 1, y) - first;
      const last = this.indexAt(x, y + height - 1);
      for (let start = first; start <= last; start += this.columns) {
        for (let index = start; index <= start + span; index++) indices.add(index);
      }
    }
    return rects.length > 1 ? [...indices].sort((a, b) => a - b) : [...indices];
  }

  cut(rect: Rect): Rect[] {
    return cutAlongGrid(rect, this.tile);
  }
}
