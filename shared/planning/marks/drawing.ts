import shiftCode from '@shaders/masks/shift.wgsl?raw';
import { chain, translation } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { landing, pixelSideAt } from '../../base/geometry/projecting';
import { scaling } from '../../base/geometry/projection';
import { clampToEdges, sameRect, translate, type Rect } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import type { ListedPart } from '../../document/marks/mask';
import { isShape, shapeKindOf } from '../../document/marks/parts';
import type { Drawing, Finding } from '../../document/marks/parts/declaration';
import type { Engine } from '../../engine/engine';
import { withoutHeadroom } from '../../engine/headroom';
import { ints } from '../../engine/kernel';
import { pass, sourcePicture, type Picture } from '../../engine/picture';
import { cropOrPadPlan, originIn } from '../../imaging/plans/placing';
import type { Plan } from '../../imaging/plans/plan';
import type { PixelSource } from '../../pixels/pixel-source';
import { analysesOf } from '../analyses';
import type { Resources } from '../resources';
import { excerptSize, flat, relativeTo, type Excerpt, type Surroundings } from './excerpt';
import { tilePicture } from './tile-picture';

/** What masks need of a planner. */
export interface MaskTools {
  readonly engine: Engine;
  readonly resources: Resources;
}

export interface MaskSurroundings extends Surroundings {
  /** The image assets that the mask names. */
  readonly images: ReadonlyMap<string, PixelSource>;
}

export interface MaskExcerpt extends Excerpt, MaskSurroundings {
  /** From the mask's coordinates to the plane's. */
  readonly matrix: Matrix3;
  /** The edges of the picture, which a mark that reached them still covers. */
  readonly edges?: Rect | undefined;
  readonly guide?: Plan | undefined;
  /** By part: what it found in the guide. */
  readonly found?: ReadonlyMap<object, Plan> | undefined;
}

/** The excerpt of a picture that shows `place`, and whose edges go on for ever. */
export function continued(picture: Picture, place: Rect, excerpt: Excerpt): Picture {
  if (sameRect(place, excerpt.window)) return picture;
  const { x, y } = originIn(place, excerpt.window, excerpt.level);
  return pass({
    kernel: { code: shiftCode, params: { origin: ints(x, y) } },
    inputs: {
      source: { picture, needs: (rect) => [clampToEdges(translate(rect, x, y), picture)] },
    },
    size: excerptSize(excerpt),
    result: 'moved',
    trivial: true,
  });
}

export function drawingOf(excerpt: MaskExcerpt): Drawing {
  const { matrix, window, level, images, found, guide } = excerpt;
  const middle = landing(invert(matrix), pointIn(guide ?? window, CENTRE));
  return {
    ...excerptSize(excerpt),
    matrix: chain(matrix, translation(-window.x, -window.y), scaling(2 ** -level)),
    scale: pixelSideAt(matrix, middle) / 2 ** level,
    guide: () =>
      guide
        ? continued(withoutHeadroom(guide.at(level)), guide, excerpt)
        : flat(excerpt, [0, 0, 0, 0]),
    image(reference) {
      const source = images.get(reference);
      if (!source) throw new Error(`The mask's image ${reference} was not loaded.`);
      return sourcePicture(source, 0, 2 ** level);
    },
    tiles: (tiles, offset) => tilePicture(tiles, relativeTo(excerpt, offset)),
    found(part) {
      const plan = found?.get(part);
      return plan ? cropOrPadPlan(plan, window).at(level) : flat(excerpt, [0, 0, 0, 1]);
    },
  };
}

/** Runs the parts that look at the whole picture. Their matrices lead to the guide's coordinates. */
export async function findParts(
  { engine }: MaskTools,
  parts: readonly ListedPart[],
  guide: Plan,
  signal: AbortSignal | undefined,
): Promise<Map<object, Plan>> {
  const analyses = analysesOf(engine);
  const once: Finding['once'] = async <Result>(about: unknown, look: () => Promise<Result>) => {
    const key = JSON.stringify(['mask', guide.at(0).key, about]);
    const analysis = analyses.get(key) ?? { result: await look(), bytes: 0 };
    analyses.set(key, analysis);
    return analysis.result as Result;
  };
  const found = new Map<object, Plan>();
  for (const { part, matrix } of parts) {
    const finding = { engine, signal, guide, matrix, once };
    const plan = isShape(part) && (await shapeKindOf(part).find?.(part, finding));
    if (plan) found.set(part, plan);
  }
  return found;
}
