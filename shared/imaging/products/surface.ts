/** A measured colour at a place from -1 to 1 across and down. */
export interface Sample {
  readonly x: number;
  readonly y: number;
  readonly color: readonly number[];
}

/** A polynomial for each plane. */
export interface Surface {
  readonly degree: number;
  readonly factors: readonly (readonly number[])[];
}

/** Keeps the surface flat where no sample says otherwise. */
const STIFFNESS = 2e-6;

function termsAt(x: number, y: number, degree: number): number[] {
  const terms: number[] = [];
  for (let down = 0, power = 1; down <= degree; down++, power *= y) {
    for (let across = 0, term = power; across + down <= degree; across++, term *= x)
      terms.push(term);
  }
  return terms;
}

export function colorOn({ degree, factors }: Surface, x: number, y: number): number[] {
  const terms = termsAt(x, y, degree);
  return factors.map((plane) =>
    plane.reduce((sum, factor, index) => sum + factor * (terms[index] ?? 0), 0),
  );
}

/** How far the sample is from the surface, in the plane where that is most. */
export function missOf(surface: Surface, { x, y, color }: Sample): number {
  const expected = colorOn(surface, x, y);
  return Math.max(...color.map((value, plane) => Math.abs(value - (expected[plane] ?? 0))));
}

/** By least squares. There must be a sample. */
export function fitSurface(samples: readonly Sample[], degree: number): Surface {
  const count = termsAt(0, 0, degree).length;
  // The normal equations, each followed by its right-hand side for the three planes.
  const rows = Array.from({ length: count }, (_, row) => {
    const equation = new Float64Array(count + 3);
    equation[row] = row === 0 ? 0 : STIFFNESS * samples.length;
    return equation;
  });
  const addTo = (row: Float64Array, values: ArrayLike<number>, times: number): void => {
    for (let at = 0; at < row.length; at++) row[at] = (row[at] ?? 0) + times * (values[at] ?? 0);
  };
  for (const { x, y, color } of samples) {
    const values = Float64Array.from([...termsAt(x, y, degree), ...color]);
    rows.forEach((row, index) => addTo(row, values, values[index] ?? 0));
  }
  rows.forEach((pivot, index) => {
    for (const row of rows)
      if (row !== pivot) addTo(row, pivot, -(row[index] ?? 0) / (pivot[index] ?? 1));
  });
  const factors = [0, 1, 2].map((plane) =>
    rows.map((row, index) => (row[count + plane] ?? 0) / (row[index] ?? 1)),
  );
  return { degree, factors };
}

/** One plane's values at the centres of a grid's cells. */
export function drawSurface(
  { degree, factors }: Surface,
  plane: number,
  width: number,
  height: number,
): Float32Array {
  const values = new Float32Array(width * height);
  for (let row = 0; row < height; row++) {
    // Along a row it is a polynomial in x alone.
    const byPower = new Float64Array(degree + 1);
    for (let down = 0, term = 0; down <= degree; down++) {
      const power = ((2 * row + 1) / height - 1) ** down;
      for (let across = 0; across + down <= degree; across++)
        byPower[across] = (byPower[across] ?? 0) + power * (factors[plane]?.[term++] ?? 0);
    }
    for (let column = 0; column < width; column++) {
      const x = (2 * column + 1) / width - 1;
      let value = 0;
      for (let across = degree; across >= 0; across--) value = value * x + (byPower[across] ?? 0);
      values[row * width + column] = value;
    }
  }
  return values;
}
