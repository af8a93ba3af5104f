import { multiply, transform, type Matrix3, type Vector3 } from './matrix';
import { cornersOf, scaling } from './projection';
import { fromEdges, type Point, type Rect } from './rect';

/** What sums of doubles may be off by, in pixels. */
const SLACK = 1e-7;

export function translation(x: number, y: number): Matrix3 {
  return [
    [1, 0, x],
    [0, 1, y],
    [0, 0, 1],
  ];
}

export const IDENTITY = translation(0, 0);

/** Clockwise, about the origin. */
export function rotation(degrees: number): Matrix3 {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const [cosine, sine] = [Math.cos(radians), Math.sin(radians)];
  return [
    [cosine, -sine, 0],
    [sine, cosine, 0],
    [0, 0, 1],
  ];
}

/** Each in turn, from the first. */
export function chain(...matrices: readonly Matrix3[]): Matrix3 {
  return matrices.reduce((sofar, next) => multiply(next, sofar));
}

/** Stretches one rectangle over another. */
export function onto(from: Rect, to: Rect): Matrix3 {
  const stretch = scaling(to.width / from.width, to.height / from.height);
  return chain(translation(-from.x, -from.y), stretch, translation(to.x, to.y));
}

/** Whether a projection keeps parallel lines parallel, so that `applyAffine` may be used. */
export function isAffine([, , [across, down, constant]]: Matrix3): boolean {
  return Math.hypot(across, down, constant - 1) < 1e-12;
}

export function applyAffine(matrix: Matrix3, { x, y }: Point): Point {
  const [across, down] = transform(matrix, [x, y, 1]);
  return { x: across, y: down };
}

/** The whole pixels that a rectangle touches once it is transformed. */
export function transformedBounds(matrix: Matrix3, rect: Rect): Rect {
  const corners = cornersOf(rect).map((corner) => applyAffine(matrix, corner));
  const span = (axis: 'x' | 'y'): [number, number] => {
    const values = corners.map((corner) => corner[axis]);
    const start = Math.floor(Math.min(...values) + SLACK);
    return [start, Math.max(start + 1, Math.ceil(Math.max(...values) - SLACK))];
  };
  const [[left, right], [top, bottom]] = [span('x'), span('y')];
  return fromEdges(left, top, right, bottom);
}

function isWhole(value: number): boolean {
  return Math.abs(value - Math.round(value)) < SLACK;
}

/** Whether every pixel lands on one pixel: a whole move, with any quarter turn or mirror. */
export function keepsGrid(matrix: Matrix3): boolean {
  const onGrid = (row: Vector3): boolean =>
    row.every(isWhole) && Math.round(row[0] ** 2 + row[1] ** 2) === 1;
  return isAffine(matrix) && onGrid(matrix[0]) && onGrid(matrix[1]);
}

export function isWholeMove(matrix: Matrix3): boolean {
  return keepsGrid(matrix) && matrix[0][0] > 0.5 && matrix[1][1] > 0.5;
}

/** Turns or mirrors as `turn` does, by quarters, and takes the middle of `from` to that of `to`. */
export function turnOnto([[xx, xy], [yx, yy]]: Matrix3, from: Rect, to: Rect): Matrix3 {
  return chain(
    translation(-from.x - from.width / 2, -from.y - from.height / 2),
    [
      [Math.round(xx), Math.round(xy), 0],
      [Math.round(yx), Math.round(yy), 0],
      [0, 0, 1],
    ],
    translation(to.x + to.width / 2, to.y + to.height / 2),
  );
}

export function movesNothing(matrix: Matrix3): boolean {
  return isWholeMove(matrix) && Math.hypot(matrix[0][2], matrix[1][2]) < 0.5;
}
