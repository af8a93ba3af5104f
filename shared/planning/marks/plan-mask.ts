import combineCode from '@shaders/masks/combine.wgsl?raw';
import invertCode from '@shaders/masks/invert.wgsl?raw';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { transformedBounds } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { grow, intersect, type Rect } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { flat, excerptSize, onPlane, relativeTo, type Excerpt } from './excerpt';
import { paintedPicture } from './sheets';
import { gaussian } from '../../imaging/passes/gaussian';
import { cutOut } from '../../imaging/passes/overlay';
import { toFormat } from '../../engine/to-format';
import { transformPlan } from '../../imaging/plans/placing';
import { createPlan, type Encoding, type Plan } from '../../imaging/plans/plan';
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

interface MaskExcerpt extends Excerpt {
  /** The image assets that the mask names. */
  readonly images: ReadonlyMap<string, PixelSource>;
}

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

function turned(mask: Mask, matrix: Matrix3, excerpt: MaskExcerpt): Picture {
  const window = transformedBounds(invert(matrix), excerpt.window);
  const plan = createPlan(window, (level) => maskPicture(mask, { ...excerpt, window, level }));
  return withStorage(transformPlan(plan, matrix).at(excerpt.level), 'cached');
}

/** An opaque grey picture at the excerpt's depth. */
export function maskPicture({ base, parts }: Mask, excerpt: MaskExcerpt): Picture {
  const part = parts.at(-1);
  if (!part) return flat(excerpt, [base, base, base, 1]);
  const before = { base, parts: parts.slice(0, -1) };
  if (part.kind === 'feather') return feathered(before, part.radius, excerpt);
  if (part.kind === 'turn') return turned(before, part.matrix, excerpt);
  const mask = maskPicture(before, excerpt);
  if (part.kind === 'paint') {
    const drawMask = (other: Mask, at: Excerpt): Picture =>
      maskPicture(other, { ...excerpt, ...at });
    return paintedPicture(part.paint, {
      excerpt: relativeTo(excerpt, part.offset),
      source: mask,
      drawMask,
    });
  }
  if (part.kind !== 'invert') return combined(mask, part, excerpt);
  return pass({ kernel: { code: invertCode }, inputs: { mask }, result: excerpt.depth });
}

export async function loadImages(
  { resources }: Planner,
  references: readonly string[],
): Promise<Map<string, PixelSource>> {
  const images = new Map<string, PixelSource>();
  for (const reference of references) images.set(reference, await resources.image(reference));
  return images;
}

/**
 * The mask under `rect`, as an opaque grey picture: read its red channel. `encoding` is the
 * document's, and the values are rounded to its depth but have no profile.
 */
export async function planMask(
  planner: Planner,
  mask: Mask,
  { x, y, width, height }: Rect,
  { depth, space }: Encoding,
): Promise<Plan> {
  const window = { x, y, width, height };
  const { resources } = planner;
  const images = await loadImages(planner, imagesOfMask(mask));
  return createPlan(window, (level) =>
    maskPicture(mask, { window, level, depth, space, resources, images }),
  );
}
