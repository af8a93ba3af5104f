import { invert, multiply } from '../../base/geometry/matrix';
import { UserError } from '../../base/errors';
import { cornersOf, isConvex, project, scaling } from '../../base/geometry/projection';
import { squareToQuad, type Quad } from '../../base/geometry/projection';
import { rectOf, wholePoint, type Point, type Size } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';
import { sizeAtLevel } from '../../imaging/passes/reduce';
import { resample } from '../../imaging/passes/resample';
import { warp } from '../../imaging/passes/warp';
import { gripName } from '../declaring/handles';
import { defineOperation } from '../declaring/operation';
import type { LengthParameter, Percentage } from '../declaring/parameters';
import { WARP_FILTER } from './common-parameters';

/** In the order of a `Quad`. */
const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'] as const;
type Corner = (typeof CORNERS)[number];
type CornerValues = Readonly<Record<`${Corner}-${'x' | 'y'}`, number>>;

function quadOf(values: CornerValues): Quad {
  const point = (corner: Corner): Point => ({ x: values[`${corner}-x`], y: values[`${corner}-y`] });
  return [point('top-left'), point('top-right'), point('bottom-right'), point('bottom-left')];
}

/** The longer of each pair of opposite sides. */
function spanOf([a, b, c, d]: Quad): Size {
  const length = (from: Point, to: Point): number =>
    Math.round(Math.hypot(to.x - from.x, to.y - from.y));
  return {
    width: Math.max(length(a, b), length(d, c)),
    height: Math.max(length(a, d), length(b, c)),
  };
}

function coordinate(
  corner: string,
  axis: 'X' | 'Y',
  start: Percentage,
): Omit<LengthParameter, 'optional'> {
  return {
    type: 'length',
    of: axis === 'X' ? 'width' : 'height',
    label: `${corner} ${axis}`,
    description: `The corner’s distance from the ${axis === 'X' ? 'left' : 'top'} edge.`,
    default: start,
    min: -MAX_SIDE,
    max: MAX_SIDE,
    slider: [-500, 4000],
    unit: 'px',
  };
}

export const perspective = defineOperation({
  name: 'perspective',
  title: 'Perspective',
  group: 'Geometry',
  summary: 'Moves the four corners of the picture, or straightens what lies between four points.',
  keywords: 'keystone skew distort warp scan document',
  headroom: 'keeps',
  parameters: {
    mode: {
      type: 'choice',
      label: 'Mode',
      description:
        'Distort moves the picture’s corners to the points. Straighten makes the shape between the points, such as a page, the whole picture.',
      choices: ['distort', 'straighten'],
      default: 'distort',
    },
    'top-left-x': coordinate('Upper left', 'X', '0%'),
    'top-left-y': coordinate('Upper left', 'Y', '0%'),
    'top-right-x': coordinate('Upper right', 'X', '100%'),
    'top-right-y': coordinate('Upper right', 'Y', '0%'),
    'bottom-right-x': coordinate('Lower right', 'X', '100%'),
    'bottom-right-y': coordinate('Lower right', 'Y', '100%'),
    'bottom-left-x': coordinate('Lower left', 'X', '0%'),
    'bottom-left-y': coordinate('Lower left', 'Y', '100%'),
    filter: WARP_FILTER,
  },

  suitsOthers: () => false,

  bounds(input, values) {
    const quad = quadOf(values);
    if (!isConvex(quad))
      throw new UserError(
        'cannot-apply',
        'The four corners of perspective must make a shape with no dent and no crossed sides.',
      );
    return values.mode === 'distort' ? rectOf(input) : spanOf(quad);
  },

  mapping(input, values, output) {
    const toQuad = squareToQuad(quadOf(values));
    return values.mode === 'distort'
      ? multiply(toQuad, scaling(1 / input.width, 1 / input.height))
      : multiply(scaling(output.width, output.height), invert(toQuad));
  },

  handles(values, { output }) {
    const quad = quadOf(values);
    const distorts = values.mode === 'distort';
    const shown = distorts ? quad : cornersOf(rectOf(output));
    const inInput = ({ x, y }: Point): Point | undefined =>
      distorts
        ? { x, y }
        : project(squareToQuad(quad), { x: x / output.width, y: y / output.height });
    const grips = CORNERS.map((corner, index) => ({
      name: gripName(corner),
      action: 'Move Corner',
      at: shown[index] ?? quad[0],
      movedTo(point: Point) {
        const exact = inInput(point);
        const at = exact && wholePoint(exact);
        if (!at || !isConvex(quad.with(index, at) as unknown as Quad)) return undefined;
        const values = { [`${corner}-x`]: at.x, [`${corner}-y`]: at.y };
        return distorts ? { values } : { values, outline: shown.with(index, point) };
      },
    }));
    return { outlines: [shown], grips };
  },

  outline: ({ mode }) => (mode === 'straighten' ? 'Straightened' : 'Corners moved'),

  passes(input, values, { level, scale, size, full }) {
    const { mode, filter } = values;
    const quad = quadOf(values);
    const toQuad = multiply(scaling(scale), squareToQuad(quad));
    if (mode === 'straighten') {
      const matrix = multiply(
        toQuad,
        scaling(1 / (full.output.width * scale), 1 / (full.output.height * scale)),
      );
      const inside = quad.every(
        ({ x, y }) => x >= 0 && y >= 0 && x <= full.input.width && y <= full.input.height,
      );
      return warp(input, { matrix, size, filter, edge: inside ? 'clamp' : 'transparent' });
    }
    // Sampling alone would alias where the picture gets much smaller.
    const span = sizeAtLevel(spanOf(quad), level);
    const reduced = (side: keyof Size): number =>
      filter !== 'nearest' && span[side] < 0.75 * input[side] ? span[side] : input[side];
    const source = resample(
      input,
      { width: reduced('width'), height: reduced('height') },
      'lanczos',
    );
    const matrix = multiply(scaling(source.width, source.height), invert(toQuad));
    return warp(source, { matrix, size, filter, edge: 'transparent' });
  },
});
