export type Vector3 = readonly [number, number, number];

/** Three rows. */
export type Matrix3 = readonly [Vector3, Vector3, Vector3];

function dot(a: Vector3, b: Vector3): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

export function transpose([a, b, c]: Matrix3): Matrix3 {
  return [
    [a[0], b[0], c[0]],
    [a[1], b[1], c[1]],
    [a[2], b[2], c[2]],
  ];
}

export function transform([a, b, c]: Matrix3, vector: Vector3): Vector3 {
  return [dot(a, vector), dot(b, vector), dot(c, vector)];
}

export function multiply([a, b, c]: Matrix3, right: Matrix3): Matrix3 {
  const columns = transpose(right);
  return [transform(columns, a), transform(columns, b), transform(columns, c)];
}

export function determinantOf([a, b, c]: Matrix3): number {
  return dot(a, cross(b, c));
}

export function invert([a, b, c]: Matrix3): Matrix3 {
  const determinant = determinantOf([a, b, c]);
  const scaled = ([x, y, z]: Vector3): Vector3 => [
    x / determinant,
    y / determinant,
    z / determinant,
  ];
  return transpose([scaled(cross(b, c)), scaled(cross(c, a)), scaled(cross(a, b))]);
}

export function vectorOf(component: (index: 0 | 1 | 2) => number): Vector3 {
  return [component(0), component(1), component(2)];
}
