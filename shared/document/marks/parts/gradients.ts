import linearCode from '@shaders/masks/linear.wgsl?raw';
import placeCode from '@shaders/masks/place-in-shape.wgsl?raw';
import radialCode from '@shaders/masks/radial.wgsl?raw';
import { z } from 'zod';
import { chain, rotation, translation } from '../../../base/geometry/affine';
import { bearing } from '../../../base/geometry/angle';
import { invert, type Matrix3 } from '../../../base/geometry/matrix';
import { EVERYWHERE, landing } from '../../../base/geometry/projecting';
import { scaling } from '../../../base/geometry/projection';
import { enclose, type Point } from '../../../base/geometry/rect';
import { distance } from '../../../base/geometry/vector';
import type { Kernel } from '../../../engine/kernel';
import { fractionSchema } from '../../value-schemas';
import { coordinateSchema } from '../coordinates';
import type { PartGrip, ShapeKind } from './declaration';
import { placeParameter } from './places';

/** A gradient of no length still has a direction. */
const SHORTEST = 0.01;
/** Longer than any picture. */
const LINE_REACH = 2 ** 16;
const OUTLINE_POINTS = 96;

/** Full up to the first point, and gone from the second on. */
export interface LinearShape {
  readonly kind: 'linear';
  readonly x1: number;
  readonly y1: number;
  readonly x2: number;
  readonly y2: number;
}

/** An ellipse that fades towards its outline. */
export interface RadialShape {
  readonly kind: 'radial';
  readonly x: number;
  readonly y: number;
  readonly rx: number;
  readonly ry: number;
  readonly angle: number;
  readonly feather: number;
}

/** Gives a kernel `in_shape(at)`. `frame` leads from the shape's own units to the mask. */
function placing(frame: Matrix3, matrix: Matrix3): Kernel {
  const [across, down, depth] = invert(chain(frame, matrix));
  return { code: placeCode, params: { across, down, depth } };
}

function ends({ x1, y1, x2, y2 }: LinearShape): [Point, Point] {
  return [
    { x: x1, y: y1 },
    { x: x2, y: y2 },
  ];
}

function between<Shape extends LinearShape>(shape: Shape, from: Point, to: Point): Shape {
  return { ...shape, x1: from.x, y1: from.y, x2: to.x, y2: to.y };
}

/** The gradient runs from 0 to 1 across. Down is along its lines, in pixels. */
function linearFrame(shape: LinearShape): Matrix3 {
  const [from, to] = ends(shape);
  const length = Math.max(distance(from, to), SHORTEST);
  return chain(scaling(length, 1), rotation(bearing(from, to)), translation(from.x, from.y));
}

export const linear: ShapeKind<LinearShape> = {
  title: 'Linear Gradient',
  summary: 'Full up to one point, and fading to nothing at another.',
  fields: {
    x1: coordinateSchema,
    y1: coordinateSchema,
    x2: coordinateSchema,
    y2: coordinateSchema,
  },
  parameters: {
    x1: placeParameter('width', 'Where it begins to fade, from the left.', '50%'),
    y1: placeParameter('height', 'The same, from the top.', '0%'),
    x2: placeParameter('width', 'Where it has gone, from the left.', '50%'),
    y2: placeParameter('height', 'The same, from the top.', '50%'),
  },
  exact: true,
  bounds: () => EVERYWHERE,
  moved: (shape, { x, y }) => ({
    ...shape,
    x1: shape.x1 + x,
    y1: shape.y1 + y,
    x2: shape.x2 + x,
    y2: shape.y2 + y,
  }),
  coverage: (shape, { matrix }) => ({
    kernel: [{ code: linearCode }, placing(linearFrame(shape), matrix)],
  }),

  carried(shape, matrix) {
    const at = (x: number, y: number): Point =>
      landing(chain(linearFrame(shape), matrix), { x, y });
    const [from, to, beside] = [at(0, 0), at(1, 0), at(0, 1)];
    // A stretch keeps its lines, but the way straight across them changes.
    const along = { x: beside.x - from.x, y: beside.y - from.y };
    const slide =
      ((to.x - from.x) * along.x + (to.y - from.y) * along.y) / distance(from, beside) ** 2;
    return between(shape, from, { x: to.x - slide * along.x, y: to.y - slide * along.y });
  },

  handles(shape) {
    const [from, to] = ends(shape);
    const frame = linearFrame(shape);
    const line = (x: number): Point[] =>
      [-LINE_REACH, 0, LINE_REACH].map((y) => landing(frame, { x, y }));
    const middle = landing(frame, { x: 0.5, y: 0 });
    return {
      lines: [{ points: line(0) }, { points: line(0.5), faint: true }, { points: line(1) }],
      grips: [
        {
          name: 'Middle of the gradient',
          at: middle,
          movedTo: ({ x, y }) => linear.moved(shape, { x: x - middle.x, y: y - middle.y }),
        },
        { name: 'Start of the gradient', at: from, movedTo: (point) => between(shape, point, to) },
        { name: 'End of the gradient', at: to, movedTo: (point) => between(shape, from, point) },
      ],
    };
  },
};

/** The outline is the unit circle. */
function radialFrame({ x, y, rx, ry, angle }: RadialShape): Matrix3 {
  const radii = scaling(Math.max(rx, SHORTEST), Math.max(ry, SHORTEST));
  return chain(radii, rotation(angle), translation(x, y));
}

function ring(shape: RadialShape, radius: number): Point[] {
  const frame = radialFrame(shape);
  return Array.from({ length: OUTLINE_POINTS + 1 }, (_, index) => {
    const turn = (2 * Math.PI * index) / OUTLINE_POINTS;
    return landing(frame, { x: radius * Math.cos(turn), y: radius * Math.sin(turn) });
  });
}

/** Half a turn makes the same ellipse. */
function leastAngle(degrees: number): number {
  return degrees - 180 * Math.round(degrees / 180) + 0;
}

export const radial: ShapeKind<RadialShape> = {
  title: 'Radial Gradient',
  summary: 'An oval that is full in the middle, and fades to nothing at its outline.',
  fields: {
    x: coordinateSchema,
    y: coordinateSchema,
    rx: coordinateSchema.min(0),
    ry: coordinateSchema.min(0),
    angle: z.number().min(-180).max(180),
    feather: fractionSchema,
  },
  parameters: {
    x: placeParameter('width', 'The middle, from the left.', '50%'),
    y: placeParameter('height', 'The middle, from the top.', '50%'),
    rx: placeParameter('width', 'Half of its width.', '40%', 1),
    ry: placeParameter('height', 'Half of its height.', '40%', 1),
    feather: {
      type: 'number',
      label: 'Feather',
      description: 'The share of the radius over which it fades.',
      default: 0.6,
      min: 0,
      max: 1,
    },
    angle: {
      type: 'number',
      label: 'Angle',
      description: 'Turns it clockwise.',
      default: 0,
      min: -180,
      max: 180,
      slider: [-90, 90],
      unit: '°',
    },
  },
  settings: ['feather', 'angle'],
  exact: true,
  // The corners of the outline cut inside the ellipse.
  bounds: (shape) => enclose(ring(shape, 1.001).map((at) => ({ ...at, width: 0, height: 0 }))),
  moved: (shape, { x, y }) => ({ ...shape, x: shape.x + x, y: shape.y + y }),
  coverage(shape, { matrix, scale }) {
    const onePixel = 1 / Math.max(1, Math.min(shape.rx, shape.ry) * scale);
    const params = { fade: Math.max(shape.feather, onePixel) };
    return { kernel: [{ code: radialCode, params }, placing(radialFrame(shape), matrix)] };
  },

  carried(shape, matrix) {
    const at = (x: number, y: number): Point =>
      landing(chain(radialFrame(shape), matrix), { x, y });
    const [middle, right, below] = [at(0, 0), at(1, 0), at(0, 1)];
    const [a, c] = [right.x - middle.x, right.y - middle.y];
    const [b, d] = [below.x - middle.x, below.y - middle.y];
    // Of the two axes, the one that comes from nearest to the old width is the new width.
    const skew = a * b + c * d;
    const turn =
      Math.abs(skew) < 1e-6 ? 0 : Math.atan((2 * skew) / (a * a + c * c - b * b - d * d)) / 2;
    const [across, down] = [
      at(Math.cos(turn), Math.sin(turn)),
      at(-Math.sin(turn), Math.cos(turn)),
    ];
    const angle = leastAngle(bearing(middle, across));
    return { ...shape, ...middle, rx: distance(middle, across), ry: distance(middle, down), angle };
  },

  handles(shape) {
    const rim = (name: string, x: number, y: number): PartGrip<RadialShape> => ({
      name: `${name} of the gradient`,
      at: landing(radialFrame(shape), { x, y }),
      movedTo(point) {
        const own = landing(invert(radialFrame({ ...shape, rx: 1, ry: 1 })), point);
        return x === 0
          ? { ...shape, ry: Math.max(1, Math.abs(own.y)) }
          : { ...shape, rx: Math.max(1, Math.abs(own.x)) };
      },
    });
    return {
      lines: [{ points: ring(shape, 1) }, { points: ring(shape, 1 - shape.feather), faint: true }],
      grips: [
        { name: 'Middle of the gradient', at: shape, movedTo: ({ x, y }) => ({ ...shape, x, y }) },
        rim('Left', -1, 0),
        rim('Right', 1, 0),
        rim('Top', 0, -1),
        rim('Bottom', 0, 1),
      ],
    };
  },
};
