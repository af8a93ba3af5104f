import sharp from 'sharp';

/** A subpath from SVG's absolute M, L, C and Z. */
export function subpath(text, more = {}) {
  const knots = [];
  for (const [, command, numbers] of text.matchAll(/([MLC])([^MLCZ]*)/g)) {
    const values = numbers.trim().split(/[ ,]+/).map(Number);
    const [a, b, c] = [0, 2, 4].map((at) => ({ x: values[at], y: values[at + 1] }));
    if (command === 'C') knots.at(-1).after = a;
    knots.push(command === 'C' ? { ...c, before: b } : a);
  }
  const closed = text.includes('Z');
  if (closed && knots.at(-1).x === knots[0].x && knots.at(-1).y === knots[0].y)
    knots[0].before = knots.pop().before;
  return { knots, closed, operation: 'add', ...more };
}

/** What librsvg makes of SVG elements, drawn four times as large and averaged. */
export async function drawnBySvg({ x, y, width, height }, elements) {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width * 4}" height="${height * 4}" viewBox="${x} ${y} ${width} ${height}">${elements}</svg>`;
  const large = await sharp(Buffer.from(svg)).ensureAlpha().raw().toBuffer();
  const data = new Float64Array(width * height * 4);
  for (let at = 0; at < large.length; at += 4) {
    const [column, row] = [(at / 4) % (width * 4), Math.floor(at / 16 / width)];
    const into = ((row >> 2) * width + (column >> 2)) * 4;
    for (let channel = 0; channel < 4; channel++)
      data[into + channel] += (large[at + channel] * (channel < 3 ? large[at + 3] / 255 : 1)) / 16;
  }
  return data;
}

export function weightedByAlpha({ data }) {
  return Float64Array.from(data, (value, at) => value * (at % 4 < 3 ? data[at | 3] / 255 : 1));
}

/** The largest and the mean difference from a reference whose colours are weighted by alpha. */
export function differenceFrom(reference, pixels) {
  const errors = weightedByAlpha(pixels).map((value, at) => Math.abs(value - reference[at]));
  return {
    worst: errors.reduce((most, error) => Math.max(most, error)),
    mean: errors.reduce((sum, error) => sum + error) / errors.length,
  };
}
