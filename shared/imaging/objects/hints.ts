import { clamp, enclose, grow, type Point, type Rect, type Size } from '../../base/geometry/rect';

/** A line that was drawn on the object, or on what is not part of it. */
export interface HintStroke {
  readonly points: readonly Point[];
  readonly radius: number;
  readonly keeps: boolean;
}

/** What the user has said about an object. */
export interface Hints {
  /** All of it is inside this box. */
  readonly rect?: Rect | undefined;
  readonly strokes: readonly HintStroke[];
}

/** A price that nothing outweighs. The shader has the same number, and a stroke's is higher still. */
const CERTAIN = 100;
/** How far an object may go beyond the strokes on it, as a share of their length. */
const BEYOND_STROKES = 0.6;

/** Where the object can be. Undefined if nothing says that there is one. */
export function roomFor({ rect, strokes }: Hints): Rect | undefined {
  const dabs = strokes
    .filter(({ keeps }) => keeps)
    .flatMap(({ points, radius }) =>
      points.map((at) => grow({ ...at, width: 0, height: 0 }, radius)),
    );
  if (dabs.length === 0) return rect;
  const drawn = enclose(dabs);
  if (rect) return enclose([rect, drawn]);
  const widest = Math.max(...strokes.map(({ radius }) => radius));
  return grow(drawn, Math.max(BEYOND_STROKES * Math.max(drawn.width, drawn.height), 16 * widest));
}

/** The hints, counted from `origin` in cells of `side` pixels. */
export function inCells({ rect, strokes }: Hints, origin: Point, side: number): Hints {
  const at = ({ x, y }: Point): Point => ({ x: (x - origin.x) / side, y: (y - origin.y) / side });
  return {
    rect: rect && { ...at(rect), width: rect.width / side, height: rect.height / side },
    strokes: strokes.map((stroke) => ({
      ...stroke,
      points: stroke.points.map(at),
      radius: stroke.radius / side,
    })),
  };
}

function stamp(
  prices: Float32Array,
  { width, height }: Size,
  { x, y }: Point,
  radius: number,
  price: number,
): void {
  for (let row = Math.max(0, Math.floor(y - radius)); row < Math.min(height, y + radius); row++) {
    const half = Math.sqrt(Math.max(0, radius ** 2 - (row + 0.5 - y) ** 2));
    const [left, right] = [
      clamp(Math.round(x - half), 0, width),
      clamp(Math.round(x + half), 0, width),
    ];
    prices.fill(price, row * width + left, row * width + right);
  }
}

/** For each cell, what it costs to be in the object before its colour is looked at. */
export function pricesOf(hints: Hints, size: Size): Float32Array {
  const room = roomFor(hints) ?? { x: 0, y: 0, width: 0, height: 0 };
  // An object can go on beyond the edge of the picture.
  const gaps = [
    room.x,
    size.width - room.x - room.width,
    room.y,
    size.height - room.y - room.height,
  ];
  const [left = 1, right = 1, top = 1, bottom = 1] = gaps.map((gap) => (gap < 1 ? 0.2 : 1));
  const prices = Float32Array.from({ length: size.width * size.height }, (_, index) => {
    const across = (2 * ((index % size.width) + 0.5 - room.x)) / room.width - 1;
    const down = (2 * (Math.floor(index / size.width) + 0.5 - room.y)) / room.height - 1;
    if (!(Math.max(Math.abs(across), Math.abs(down)) < 1)) return CERTAIN;
    const outwards =
      (across < 0 ? left : right) * across ** 4 + (down < 0 ? top : bottom) * down ** 4;
    // An object fills most of its box. With strokes alone, only they are known to be on it.
    return hints.rect ? 0.6 * (outwards - 0.8) : 0.1 + 1.5 * outwards;
  });
  const reach = Math.hypot(size.width, size.height);
  for (const { points, radius, keeps } of hints.strokes) {
    const wide = clamp(radius, 0.75, reach);
    points.forEach((to, index) => {
      const from = points[index - 1] ?? to;
      const dabs =
        Math.ceil(Math.min(Math.hypot(to.x - from.x, to.y - from.y), 4 * reach) / wide) * 2;
      for (let dab = 0; dab <= dabs; dab++) {
        const share = dab / Math.max(dabs, 1);
        const at = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
        stamp(prices, size, at, wide, (keeps ? -2 : 2) * CERTAIN);
      }
    });
  }
  return prices;
}

/** Whether a stroke says what a cell with this price is. */
export function isStroked(price: number): boolean {
  return Math.abs(price) > CERTAIN;
}

export function isOutside(price: number): boolean {
  return price >= CERTAIN;
}
