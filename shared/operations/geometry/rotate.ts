import type { Matrix3 } from '../../base/geometry/matrix';
import { chain, rotation, translation } from '../../base/geometry/affine';
import { cosineAndSine } from '../../base/geometry/angle';
import { rectOf, type Point, type Rect, type Size } from '../../base/geometry/rect';
import type { Picture } from '../../engine/picture';
import { EDGE_MODES, warp } from '../../imaging/passes/warp';
import { angleGrip } from '../declaring/handles';
import { defineOperation, type PassContext } from '../declaring/operation';
import { WARP_FILTER } from './common-parameters';

/** With room for the corners, and relative to the input's top left. */
export function rotatedBounds(input: Size, angle: number): Rect {
  const [cosine, sine] = cosineAndSine(angle);
  const extent = (along: number, across: number): number =>
    Math.ceil(along * Math.abs(cosine) + across * Math.abs(sine) - 1e-9);
  const [width, height] = [extent(input.width, input.height), extent(input.height, input.width)];
  // Rounding towards zero lets a turn and its opposite end where they began.
  const centred = (slack: number): number => Math.trunc(slack / 2) + 0;
  return { x: centred(input.width - width), y: centred(input.height - height), width, height };
}

export const EDGE = {
  type: 'choice',
  label: 'Edges',
  description:
    'What lies beyond the picture: nothing, its edge pixels, or copies of it, plain or mirrored.',
  choices: EDGE_MODES,
  labels: { clamp: 'Extend', wrap: 'Repeat' },
} as const;

export const CANVAS = {
  type: 'choice',
  label: 'Canvas',
  description: 'Expand makes room for the corners; keep cuts them off.',
  choices: ['expand', 'keep'],
  labels: { keep: 'Same size' },
} as const;

interface Turn {
  readonly angle: number;
  readonly filter: (typeof WARP_FILTER.choices)[number];
  readonly edge: (typeof EDGE.choices)[number];
  readonly canvas: (typeof CANVAS.choices)[number];
}

export function turnMapping(input: Size, angle: number, output: Size): Matrix3 {
  return chain(
    translation(-input.width / 2, -input.height / 2),
    rotation(angle),
    translation(output.width / 2, output.height / 2),
  );
}

export function turned(
  input: Picture,
  { angle, filter, edge, canvas }: Turn,
  { scale, size, full }: PassContext<unknown>,
): Picture {
  if (angle % 360 === 0) return input;
  const [cosine, sine] = cosineAndSine(angle);
  const { width, height } = full.output;
  // Twice the position in the input of the output's top left corner.
  const x = full.input.width - cosine * width - sine * height;
  const y = full.input.height + sine * width - cosine * height;
  const matrix: Matrix3 = [
    [cosine, sine, (x * scale) / 2],
    [-sine, cosine, (y * scale) / 2],
    [0, 0, 1],
  ];
  const onGrid = angle % 90 === 0 && x % 2 === 0 && y % 2 === 0;
  const fillsCanvas = onGrid && (canvas === 'expand' || sine === 0 || width === height);
  return warp(input, {
    matrix,
    size,
    filter: onGrid ? 'nearest' : filter,
    edge: fillsCanvas ? 'clamp' : edge,
  });
}

export const rotate = defineOperation({
  name: 'rotate',
  title: 'Rotate',
  group: 'Geometry',
  summary: 'Turns the picture about its centre. Quarter turns lose nothing.',
  keywords: 'turn straighten tilt level angle',
  headroom: 'keeps',
  parameters: {
    angle: {
      type: 'number',
      label: 'Angle',
      description: 'Degrees clockwise.',
      default: 90,
      min: -36_000,
      max: 36_000,
      slider: [-180, 180],
      unit: '°',
    },
    filter: WARP_FILTER,
    edge: { ...EDGE, default: 'transparent' },
    canvas: { ...CANVAS, default: 'expand' },
  },

  outline({ angle }) {
    const degrees = Number(Number(angle).toFixed(2));
    return `${Math.abs(degrees)}° to the ${degrees < 0 ? 'left' : 'right'}`;
  },

  // Any other angle straightens one picture.
  suitsOthers: ({ angle }) => typeof angle !== 'number' || angle % 90 === 0,

  bounds: (input, { angle, canvas }) =>
    canvas === 'keep' ? rectOf(input) : rotatedBounds(input, angle),

  mapping: (input, { angle }, output) => turnMapping(input, angle, output),

  handles({ angle }, { sight: { middle, radius } }) {
    const [cosine, sine] = cosineAndSine(angle);
    const end = (side: number): Point => ({
      x: middle.x + side * radius * cosine,
      y: middle.y + side * radius * sine,
    });
    return { outlines: [[end(-1), end(1)]], grips: [angleGrip(middle, end(1), angle)] };
  },

  passes: turned,
});
