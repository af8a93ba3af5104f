import { applyAffine } from '../base/geometry/affine';
import type { Matrix3 } from '../base/geometry/matrix';
import { clamp, type Rect } from '../base/geometry/rect';
import { CENTRE, pointIn } from '../base/geometry/stretch';
import type { Document, Guide } from './document';

export const MAX_GUIDES = 1000;
/** Far beyond any canvas. */
export const FARTHEST_GUIDE = 2 ** 30;

/** Adds a guide after the last, moves the one at `index`, or with no `guide` removes it. */
export function withGuide(document: Document, index: number, guide: Guide | undefined): Document {
  if (index >= MAX_GUIDES) return document;
  const guides = (document.guides ?? []).toSpliced(index, 1, ...(guide ? [guide] : []));
  return { ...document, guides: guides.length > 0 ? guides : undefined };
}

/**
 * The guides after a change of the whole picture. They stay level or upright, so under a tilt each
 * goes by where it crosses the middle of the `canvas`.
 */
export function carriedGuides(
  { guides }: Document,
  matrix: Matrix3,
  canvas: Rect,
): Document['guides'] {
  const onItsSide = Math.abs(matrix[0][0] * matrix[1][1]) < Math.abs(matrix[0][1] * matrix[1][0]);
  return guides?.map(({ axis, at }) => {
    const landed = applyAffine(matrix, { ...pointIn(canvas, CENTRE), [axis]: at });
    const now = (axis === 'x') === onItsSide ? 'y' : 'x';
    return { axis: now, at: clamp(landed[now], -FARTHEST_GUIDE, FARTHEST_GUIDE) + 0 };
  });
}
