import { area, clampToEdges, enclose, sameSize, type Rect } from '../base/geometry/rect';
import { involvesMosaic, passKey } from './picture';
import type { MosaicPicture, PassPicture, Picture } from './picture';

const NOWHERE: Rect = { x: 0, y: 0, width: 0, height: 0 };

function remembered<Value>(compute: (rect: Rect) => Value): (rect: Rect) => Value {
  const known = new Map<string, Value>();
  return (rect) => {
    const name = `${rect.x} ${rect.y} ${rect.width} ${rect.height}`;
    const value = known.get(name) ?? compute(rect);
    known.set(name, value);
    return value;
  };
}

interface Changes {
  /** Tells this set of changes from any other. */
  readonly key: string;
  /** By default, as the base. */
  readonly opaque?: boolean;
  /** A picture that is right within `rect` at least, or undefined if nothing changes there. */
  over(rect: Rect): Picture | undefined;
}

/**
 * `base` with changes in some places. Elsewhere it shares the tiles of `base`, and so does all
 * that is made from it, so a small change to a large picture costs only the tiles that it reaches.
 */
export function mosaic(base: Picture, changes: Changes): Picture {
  const { width, height, format, depth, space } = base;
  const over = remembered((rect) => {
    const piece = (area(rect) > 0 ? changes.over(rect) : undefined) ?? base;
    if (piece.format !== format || !sameSize(piece, base)) {
      throw new Error('A piece of a mosaic must have its size and format.');
    }
    return piece;
  });
  const whole: MosaicPicture = {
    kind: 'mosaic',
    key: passKey(changes.key, [base.key]),
    ...{ width, height, format, depth, space },
    opaque: changes.opaque ?? base.opaque,
    storage: 'cached',
    over,
  };
  if (!base.headroom) return whole;
  const headroom: MosaicPicture = {
    ...whole,
    key: passKey(changes.key, [base.headroom.key]),
    over: (rect) => over(rect).headroom ?? over(rect),
  };
  return { ...whole, headroom };
}

/** Groups rectangles by the picture that the mosaic takes them from. */
export function piecesOf(picture: MosaicPicture, rects: readonly Rect[]): [Picture, Rect[]][] {
  const pieces = new Map<string, [Picture, Rect[]]>();
  for (const rect of rects) {
    const piece = picture.over(rect);
    const group = pieces.get(piece.key) ?? [piece, []];
    group[1].push(rect);
    pieces.set(piece.key, group);
  }
  return [...pieces.values()];
}

function passKeyOver({ recipe, inputs }: PassPicture, rect: Rect): string {
  const keys = Object.values(inputs).map(({ picture, needs }) => {
    if (!involvesMosaic(picture)) return picture.key;
    const needed = area(rect) === 0 ? [] : (needs?.(rect) ?? [rect]);
    return keyOver(picture, needed.length > 0 ? clampToEdges(enclose(needed), picture) : NOWHERE);
  });
  return passKey(recipe, keys);
}

const passKeys = new WeakMap<Picture, (rect: Rect) => string>();

/** Equal keys mean equal pixels within `rect`. */
export function keyOver(picture: Picture, rect: Rect): string {
  if (picture.kind === 'mosaic') return keyOver(picture.over(rect), rect);
  if (picture.kind === 'source' || !picture.readsMosaic) return picture.key;
  const keys = passKeys.get(picture) ?? remembered((part) => passKeyOver(picture, part));
  passKeys.set(picture, keys);
  return keys(rect);
}
