import combineCode from '@shaders/masks/combine.wgsl?raw';
import invertCode from '@shaders/masks/invert.wgsl?raw';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { grow, intersect, type Rect } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { flat, frameSize, onPlane, relativeTo, type Frame } from './frame';
import { paintedPicture } from './sheets';
import { gaussian } from '../../imaging/passes/gaussian';
import { cutOut } from '../../imaging/passes/overlay';
import { toFormat } from '../../engine/to-format';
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

interface MaskFrame extends Frame {
  /** The image assets that the mask names. */
  readonly images: ReadonlyMap<string, PixelSource>;
}

function combined(
  mask: Picture,
  part: MaskShape & { readonly mode: CombineMode },
  frame: MaskFrame,
): Picture {
  const { kernel, inputs } = shapeKernel(part, frame, frame.images);
  const changed = pass({
    kernel: [{ code: combineCode, params: { weights: COMBINATIONS[part.mode] } }, kernel],
    inputs: { mask, ...inputs },
    result: frame.depth,
    opaque: true,
  });
  if (part.mode === 'intersect') return withStorage(changed, 'cached');
  const bounds = shapeBounds(part, grow(frame.window, 2 ** frame.level));
  return mosaic(mask, {
    key: changed.key,
    over: (rect) => (bounds && intersect(bounds, onPlane(frame, rect)) ? changed : undefined),
  });
}

/** What lies beyond the frame spreads into it, so the mask is first made with a margin. */
function feathered(mask: Mask, radius: number, frame: MaskFrame): Picture {
  const step = 2 ** frame.level;
  const margin = Math.ceil(featherReach(radius) / step);
  const wider = maskPicture(mask, { ...frame, window: grow(frame.window, margin * step) });
  const blurred = gaussian(wider, radius / 2 / step);
  const inner = cutOut(blurred, { x: margin, y: margin, ...frameSize(frame) });
  return withStorage(toFormat(inner, frame.depth), 'cached');
}

/** An opaque grey picture at the frame's depth. */
export function maskPicture({ base, parts }: Mask, frame: MaskFrame): Picture {
  const part = parts.at(-1);
  if (!part) return flat(frame, [base, base, base, 1]);
  const before = { base, parts: parts.slice(0, -1) };
  if (part.kind === 'feather') return feathered(before, part.radius, frame);
  const mask = maskPicture(before, frame);
  if (part.kind === 'paint') {
    const drawMask = (other: Mask, at: Frame): Picture => maskPicture(other, { ...frame, ...at });
    return paintedPicture(part.paint, {
      frame: relativeTo(frame, part.offset),
      source: mask,
      drawMask,
    });
  }
  if (part.kind !== 'invert') return combined(mask, part, frame);
  return pass({ kernel: { code: invertCode }, inputs: { mask }, result: frame.depth });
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
