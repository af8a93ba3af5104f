import combineCode from '@shaders/masks/combine.wgsl?raw';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import {
  IDENTITY,
  isWholeMove,
  movesNothing,
  transformedBounds,
  translation,
} from '../../base/geometry/affine';
import { invert } from '../../base/geometry/matrix';
import { chainExactly, EVERYWHERE, projectedBounds } from '../../base/geometry/projecting';
import {
  enclose,
  grow,
  intersect,
  rectOf,
  sameRect,
  translate,
  type Rect,
} from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { flat, onPlane, relativeTo } from './excerpt';
import {
  continued,
  drawingOf,
  findParts,
  type MaskExcerpt,
  type MaskSurroundings,
  type MaskTools,
} from './drawing';
import { paintBounds, underPlacedPaint } from './placed-sheets';
import { resampledProportions, type Target } from './resampling';
import { paintedPicture, type Painter } from './sheets';
import { toFormat } from '../../engine/to-format';
import { createPlan, readTwice, type Encoding, type Plan } from '../../imaging/plans/plan';
import { imagesOfMask } from '../../document/marks/assets';
import { FILTER_REACH, maskBounds, shapeBounds } from '../../document/marks/bounds';
import { listedParts, maskOfShape } from '../../document/marks/mask';
import type { CombineMode, Mask, MaskPart } from '../../document/marks/mask';
import {
  isRefinement,
  isShape,
  PART_KINDS,
  refinementKindOf,
  shapeKindOf,
} from '../../document/marks/parts';
import type { MaskShape, Refinement } from '../../document/marks/parts';
import { redOf } from '../../document/marks/parts/stored';

/** The weights of the mask, of the shape and of their product. */
const COMBINATIONS: Readonly<Record<CombineMode, readonly [number, number, number]>> = {
  add: [1, 1, -1],
  subtract: [1, 0, -1],
  intersect: [0, 0, 1],
};

/** Whether the part is worked out on the pixels that it is wanted on, wherever it was drawn. */
function isExact(part: MaskPart): boolean {
  if (part.kind === 'placed') return listedParts(part.mask).some((inner) => isExact(inner.part));
  if (part.kind === 'paint') return false;
  const kind = PART_KINDS[part.kind];
  return kind.exact ?? kind.readsPicture?.(part) ?? false;
}

/** The part of the excerpt's plane that holds these bounds of the mask's. */
function boundsIn(excerpt: MaskExcerpt, own: (within: Rect) => Rect | undefined): Rect | undefined {
  const { matrix, window, level } = excerpt;
  if (movesNothing(matrix)) return own(grow(window, 2 ** level));
  const bounds = own(EVERYWHERE);
  if (!bounds || sameRect(bounds, EVERYWHERE)) return bounds;
  const placed = projectedBounds(matrix, grow(bounds, FILTER_REACH));
  return placed && grow(placed, FILTER_REACH * 2 ** level);
}

/** `changed` where it can differ from `unchanged`. */
function onlyWithin(
  bounds: Rect | undefined,
  changed: Picture,
  unchanged: Picture,
  excerpt: MaskExcerpt,
): Picture {
  return mosaic(unchanged, {
    key: changed.key,
    over: (rect) => (bounds && intersect(bounds, onPlane(excerpt, rect)) ? changed : undefined),
  });
}

function combined(
  mask: Picture,
  part: MaskShape & { readonly mode: CombineMode },
  excerpt: MaskExcerpt,
): Picture {
  const { kernel, inputs } =
    movesNothing(excerpt.matrix) || isExact(part)
      ? shapeKindOf(part).coverage(part, drawingOf(excerpt))
      : redOf(maskPicture(maskOfShape(part), excerpt));
  const changed = pass({
    kernel: [{ code: combineCode, params: { weights: COMBINATIONS[part.mode] } }, kernel].flat(),
    inputs: { mask, ...inputs },
    result: excerpt.depth,
    opaque: true,
  });
  if (part.mode === 'intersect') return withStorage(changed, 'cached');
  return onlyWithin(
    boundsIn(excerpt, (within) => shapeBounds(part, within)),
    changed,
    mask,
    excerpt,
  );
}

/** What lies beyond the excerpt spreads into it, so the mask is first made with a margin. */
function refined(mask: Mask, part: Refinement, excerpt: MaskExcerpt): Picture {
  const kind = refinementKindOf(part);
  const reach = kind.reach(part);
  if (reach === 0) return kind.apply(maskPicture(mask, excerpt), part, drawingOf(excerpt));
  const margin = Math.ceil(reach * drawingOf(excerpt).scale);
  const around = grow(excerpt.window, margin * 2 ** excerpt.level);
  // Where the picture ends, a part that reads it would otherwise see an edge in the mask.
  const seen = kind.readsPicture?.(part) && excerpt.guide && intersect(around, excerpt.guide);
  const wider = { ...excerpt, window: seen || around };
  const whole = kind.apply(maskPicture(mask, wider), part, drawingOf(wider));
  const inner = toFormat(continued(whole, wider.window, excerpt), excerpt.depth);
  const bounds = boundsIn(excerpt, (within) =>
    maskBounds({ ...mask, parts: [...mask.parts, part] }, within),
  );
  return onlyWithin(bounds, withStorage(inner, 'cached'), flat(excerpt, [0, 0, 0, 1]), excerpt);
}

function targetOf({ matrix, window, edges }: MaskExcerpt): Target {
  return { matrix, rect: window, isPicture: edges !== undefined && sameRect(edges, window) };
}

/** The whole mask is made in its own coordinates, and then brought to the excerpt's. */
function resampledMask(mask: Mask, excerpt: MaskExcerpt): Picture {
  const { matrix, window, level, space, depth } = excerpt;
  const under = (area: Rect): Plan => {
    const own = { ...excerpt, matrix: IDENTITY, window: translate(area, 0, 0), edges: undefined };
    return createPlan(area, (ownLevel) => maskPicture(mask, { ...own, level: ownLevel }));
  };
  if (isWholeMove(matrix)) return under(transformedBounds(invert(matrix), window)).at(level);
  const plane = { under, content: contentOf(mask, excerpt) };
  return toFormat(
    readTwice(resampledProportions(plane, targetOf(excerpt), space)).at(level),
    depth,
  );
}

/** An opaque grey picture at the excerpt's depth. */
function maskPicture(mask: Mask, excerpt: MaskExcerpt): Picture {
  const { base, parts } = mask;
  const { matrix } = excerpt;
  const part = parts.at(-1);
  if (!part) return flat(excerpt, [base, base, base, 1]);
  if (part.kind === 'placed') {
    return maskPicture(part.mask, { ...excerpt, matrix: chainExactly(part.matrix, matrix) });
  }
  const inPlace = movesNothing(matrix);
  // Each then goes straight from where it was drawn to the target, so that none is resampled twice.
  const overPlaced =
    parts[0]?.kind === 'placed' &&
    !isWholeMove(matrix) &&
    (part.kind === 'invert' || part.kind === 'paint');
  if (!inPlace && !overPlaced && !parts.some(isExact)) return resampledMask(mask, excerpt);

  const before = { base, parts: parts.slice(0, -1) };
  if (isRefinement(part)) return refined(before, part, excerpt);
  if (isShape(part)) return combined(maskPicture(before, excerpt), part, excerpt);
  const sheet = chainExactly(translation(part.offset.x, part.offset.y), matrix);
  const painter = painterIn(excerpt);
  if (isWholeMove(sheet)) {
    return paintedPicture(part.paint, {
      excerpt: relativeTo(excerpt, { x: Math.round(sheet[0][2]), y: Math.round(sheet[1][2]) }),
      source: maskPicture(before, excerpt),
      drawMask: painter.drawMask,
    });
  }
  const below = createPlan(excerpt.window, (level) => maskPicture(before, { ...excerpt, level }));
  return underPlacedPaint(part.paint, below, { ...targetOf(excerpt), matrix: sheet }, painter).at(
    excerpt.level,
  );
}

export function painterIn({ depth, space, resources, images }: MaskSurroundings): Painter {
  return {
    surroundings: { depth, space, resources },
    drawMask: (mask, { window, level, ...encoding }) =>
      maskPicture(mask, {
        depth: encoding.depth,
        space: encoding.space,
        resources,
        window,
        level,
        images,
        matrix: IDENTITY,
      }),
  };
}

/** Beyond this a mask with no exact part is the same everywhere. */
function contentOf({ parts }: Mask, surroundings: MaskSurroundings): Rect {
  const speck = rectOf({ width: 1, height: 1 });
  return parts.reduce((sofar, part): Rect => {
    if (isRefinement(part)) return grow(sofar, refinementKindOf(part).reach(part));
    if (part.kind === 'placed') {
      return projectedBounds(part.matrix, contentOf(part.mask, surroundings)) ?? speck;
    }
    if (part.kind !== 'paint' && part.kind !== 'image') {
      return enclose([sofar, shapeBounds(part, EVERYWHERE) ?? sofar]);
    }
    const own =
      part.kind === 'paint'
        ? paintBounds(part.paint)
        : [rectOf(surroundings.images.get(part.source) ?? speck)];
    return enclose([sofar, ...own.map((rect) => translate(rect, part.offset.x, part.offset.y))]);
  }, speck);
}

/** `encoding` is the document's. */
export async function surroundingsFor(
  { resources }: MaskTools,
  references: readonly string[],
  { depth, space }: Encoding,
): Promise<MaskSurroundings> {
  const images = new Map<string, PixelSource>();
  for (const reference of references) images.set(reference, await resources.image(reference));
  return { depth, space, resources, images };
}

interface MaskRequest extends Partial<Omit<Target, 'rect'>> {
  /** What the mask is on, in the coordinates that it is wanted in. Some parts read its colours. */
  readonly guide?: Plan | undefined;
  readonly signal?: AbortSignal | undefined;
}

/**
 * The mask under `rect`, as an opaque grey picture: read its red channel. `encoding` is the
 * document's, and the values are rounded to its depth but have no profile.
 */
export async function planMask(
  tools: MaskTools,
  mask: Mask,
  rect: Rect,
  encoding: Encoding,
  { matrix = IDENTITY, isPicture, guide, signal }: MaskRequest = {},
): Promise<Plan> {
  const window = translate(rect, 0, 0);
  const excerpt = {
    ...(await surroundingsFor(tools, imagesOfMask(mask), encoding)),
    found: guide && (await findParts(tools, listedParts(mask, matrix), guide, signal)),
    edges: isPicture ? window : undefined,
    ...{ window, matrix, guide },
  };
  return createPlan(window, (level) => maskPicture(mask, { ...excerpt, level }));
}
