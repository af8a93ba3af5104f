import combineCode from '@shaders/masks/combine.wgsl?raw';
import invertCode from '@shaders/masks/invert.wgsl?raw';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { IDENTITY, isWholeMove, transformedBounds, translation } from '../../base/geometry/affine';
import { invert } from '../../base/geometry/matrix';
import { chainExactly, EVERYWHERE, projectedBounds } from '../../base/geometry/projecting';
import { enclose, grow, intersect, rectOf, translate, type Rect } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { flat, excerptSize, onPlane, relativeTo, type Excerpt, type Surroundings } from './excerpt';
import { paintBounds, underPlacedPaint } from './placed-sheets';
import { resampledProportions, type Target } from './resampling';
import { paintedPicture, type Painter } from './sheets';
import { gaussian } from '../../imaging/passes/gaussian';
import { cutOut } from '../../imaging/passes/overlay';
import { toFormat } from '../../engine/to-format';
import { transformPlan } from '../../imaging/plans/placing';
import { createPlan, mapPlan, readTwice, type Encoding, type Plan } from '../../imaging/plans/plan';
import type { Planner } from '../planner';
import { imagesOfMask } from '../../document/marks/assets';
import { featherReach, shapeBounds } from '../../document/marks/bounds';
import type { CombineMode, Mask, MaskShape } from '../../document/marks/mask';
import { shapeKernel } from './shapes';

/** The weights of the mask, of the shape and of their product. */
const COMBINATIONS: Readonly<Record<CombineMode, readonly [number, number, number]>> = {
  add: [1, 1, -1],
  subtract: [1, 0, -1],
  intersect: [0, 0, 1],
};

export interface MaskSurroundings extends Surroundings {
  /** The image assets that the mask names. */
  readonly images: ReadonlyMap<string, PixelSource>;
}

type MaskExcerpt = Excerpt & MaskSurroundings;

function combined(
  mask: Picture,
  part: MaskShape & { readonly mode: CombineMode },
  excerpt: MaskExcerpt,
): Picture {
  const { kernel, inputs } = shapeKernel(part, excerpt, excerpt.images);
  const changed = pass({
    kernel: [{ code: combineCode, params: { weights: COMBINATIONS[part.mode] } }, kernel],
    inputs: { mask, ...inputs },
    result: excerpt.depth,
    opaque: true,
  });
  if (part.mode === 'intersect') return withStorage(changed, 'cached');
  const bounds = shapeBounds(part, grow(excerpt.window, 2 ** excerpt.level));
  return mosaic(mask, {
    key: changed.key,
    over: (rect) => (bounds && intersect(bounds, onPlane(excerpt, rect)) ? changed : undefined),
  });
}

/** What lies beyond the excerpt spreads into it, so the mask is first made with a margin. */
function feathered(mask: Mask, radius: number, excerpt: MaskExcerpt): Picture {
  const step = 2 ** excerpt.level;
  const margin = Math.ceil(featherReach(radius) / step);
  const wider = maskPicture(mask, { ...excerpt, window: grow(excerpt.window, margin * step) });
  const blurred = gaussian(wider, radius / 2 / step);
  const inner = cutOut(blurred, { x: margin, y: margin, ...excerptSize(excerpt) });
  return withStorage(toFormat(inner, excerpt.depth), 'cached');
}

/** An opaque grey picture at the excerpt's depth. */
function maskPicture({ base, parts }: Mask, excerpt: MaskExcerpt): Picture {
  const part = parts.at(-1);
  if (!part) return flat(excerpt, [base, base, base, 1]);
  if (part.kind === 'placed') {
    const target = { matrix: part.matrix, rect: excerpt.window };
    return toFormat(placedMask(part.mask, target, excerpt).at(excerpt.level), excerpt.depth);
  }
  const before = { base, parts: parts.slice(0, -1) };
  if (part.kind === 'feather') return feathered(before, part.radius, excerpt);
  const mask = maskPicture(before, excerpt);
  if (part.kind === 'paint') {
    return paintedPicture(part.paint, {
      excerpt: relativeTo(excerpt, part.offset),
      source: mask,
      drawMask: painterIn(excerpt).drawMask,
    });
  }
  return part.kind === 'invert' ? inverse(mask, excerpt) : combined(mask, part, excerpt);
}

function inverse(mask: Picture, { depth }: Encoding): Picture {
  return pass({ kernel: { code: invertCode }, inputs: { mask }, result: depth });
}

export function painterIn({ depth, space, resources, images }: MaskSurroundings): Painter {
  return {
    surroundings: { depth, space, resources },
    drawMask: (mask, excerpt) => maskPicture(mask, { ...excerpt, images }),
  };
}

/** Beyond this the mask is the same everywhere. */
function contentOf({ parts }: Mask, surroundings: MaskSurroundings): Rect {
  const speck = rectOf({ width: 1, height: 1 });
  return parts.reduce((sofar, part): Rect => {
    if (part.kind === 'invert') return sofar;
    if (part.kind === 'feather') return grow(sofar, featherReach(part.radius));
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

/** The mask, in grey, where the target wants it. */
export function placedMask(mask: Mask, target: Target, surroundings: MaskSurroundings): Plan {
  const { matrix, rect } = target;
  const under = (area: Rect): Plan => {
    const window = translate(area, 0, 0);
    return createPlan(window, (level) => maskPicture(mask, { ...surroundings, window, level }));
  };
  const [first, last] = [mask.parts[0], mask.parts.at(-1)];
  if (!last) return under(rect);
  if (isWholeMove(matrix)) {
    return transformPlan(under(transformedBounds(invert(matrix), rect)), matrix);
  }
  if (last.kind === 'placed') {
    const onward = { ...target, matrix: chainExactly(last.matrix, matrix) };
    return placedMask(last.mask, onward, surroundings);
  }
  if (first?.kind === 'placed' && (last.kind === 'invert' || last.kind === 'paint')) {
    // Each goes straight from where it was drawn to the target, so that none is resampled twice.
    const below = placedMask({ ...mask, parts: mask.parts.slice(0, -1) }, target, surroundings);
    if (last.kind === 'invert') return mapPlan(below, (picture) => inverse(picture, surroundings));
    const onward = chainExactly(translation(last.offset.x, last.offset.y), matrix);
    const sheet = { ...target, matrix: onward };
    return underPlacedPaint(last.paint, below, sheet, painterIn(surroundings));
  }
  const plane = { under, content: contentOf(mask, surroundings) };
  return readTwice(resampledProportions(plane, target, surroundings.space));
}

/** `encoding` is the document's. */
export async function surroundingsFor(
  { resources }: Planner,
  references: readonly string[],
  { depth, space }: Encoding,
): Promise<MaskSurroundings> {
  const images = new Map<string, PixelSource>();
  for (const reference of references) images.set(reference, await resources.image(reference));
  return { depth, space, resources, images };
}

/**
 * The mask under `rect`, as an opaque grey picture: read its red channel. `encoding` is the
 * document's, and the values are rounded to its depth but have no profile.
 */
export async function planMask(
  planner: Planner,
  mask: Mask,
  rect: Rect,
  encoding: Encoding,
  { matrix = IDENTITY, ...target }: Partial<Omit<Target, 'rect'>> = {},
): Promise<Plan> {
  const surroundings = await surroundingsFor(planner, imagesOfMask(mask), encoding);
  return placedMask(mask, { ...target, matrix, rect }, surroundings);
}
