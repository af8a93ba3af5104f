/** How alike two neighbouring sites are taken to be in brightness, and in colour. */
const BRIGHTNESS_LIKENESS = 0.85;
const COLOR_LIKENESS = 0.9;
/** How much each colour varies by itself, where brightness varies by 1. */
const COLOR_VARIANCE = 0.05;
/** So large that a flat colour comes out as it is. */
const MEAN_VARIANCE = 1e6;

function colorCovariance(distance: number): number {
  return MEAN_VARIANCE + COLOR_VARIANCE * COLOR_LIKENESS ** Math.abs(distance);
}

/** Each row ends with its right-hand side. The matrix is a covariance, so no pivot is zero. */
function solve(equations: readonly (readonly number[])[]): number[] {
  const diagonal = equations.reduce((rows, _, pivot) => {
    const lead = rows[pivot] ?? [];
    return rows.map((row, index) => {
      const share = index === pivot ? 0 : (row[pivot] ?? 0) / (lead[pivot] ?? 1);
      return row.map((value, column) => value - share * (lead[column] ?? 0));
    });
  }, equations);
  return diagonal.map((row, index) => (row.at(-1) ?? 0) / (row[index] ?? 1));
}

/**
 * Weights for a line of sites with these colours, whose sum is the least-squares guess at green less
 * `wanted` at the middle one.
 */
export function lineFilter(colors: readonly number[], wanted: number): number[] {
  const middle = colors.length >> 1;
  return solve(
    colors.map((color, index) => [
      ...colors.map(
        (other, at) =>
          BRIGHTNESS_LIKENESS ** Math.abs(at - index) +
          (other === color ? colorCovariance(at - index) : 0),
      ),
      (color === 1 ? 1 : color === wanted ? -1 : 0) * colorCovariance(middle - index),
    ]),
  );
}
