import { between, distance } from '../../base/geometry/vector';
import type { Polyline, Vertex } from './path';

/** More would be too fine to tell from a solid line, and slow. */
const MOST_DASHES = 50_000;
/** A dash of no length is given this much, so that its caps know which way to face. */
const SPECK = 1e-3;

/** The points with, for a closed line, the first again at the end. */
function walked({ points, closed }: Polyline): readonly Vertex[] {
  return closed ? [...points, ...points.slice(0, 1)] : points;
}

export function lengthOf(line: Polyline): number {
  return walked(line).reduce((sum, to, index, all) => sum + distance(all[index - 1] ?? to, to), 0);
}

/** `pattern` has an even count, and `offset` is within it. */
function dashesAlong(line: Polyline, pattern: readonly number[], offset: number): Polyline[] {
  const points = walked(line);
  const lengthAt = (index: number): number => Math.max(pattern[index % pattern.length] ?? 0, SPECK);
  let [index, end] = [0, lengthAt(0) - offset];
  while (end <= 0) end += lengthAt(++index);
  const startsOn = index % 2 === 0;
  const dashes: Vertex[][] = startsOn ? [points.slice(0, 1)] : [];
  let travelled = 0;
  points.slice(1).forEach((to, at) => {
    const from = points[at] ?? to;
    const length = distance(from, to);
    for (; end < travelled + length; end += lengthAt(++index)) {
      const cut = between(from, to, (end - travelled) / length);
      if (index % 2 === 0) dashes.at(-1)?.push(cut);
      else dashes.push([cut]);
    }
    if (index % 2 === 0) dashes.at(-1)?.push(to);
    travelled += length;
  });
  // One dash runs through the start of a closed line.
  if (line.closed && startsOn && index % 2 === 0) {
    if (dashes.length === 1) return [line];
    const first = dashes.shift() ?? [];
    dashes.push([...(dashes.pop() ?? []), ...first]);
  }
  return dashes.map((dash) => ({ points: dash, closed: false }));
}

/** Cuts each line into dashes, from its own start. */
export function dashed(
  lines: readonly Polyline[],
  lengths: readonly number[],
  offset: number,
): readonly Polyline[] {
  const pattern = lengths.length % 2 === 0 ? lengths : [...lengths, ...lengths];
  const period = pattern.reduce((sum, length) => sum + length, 0);
  if (period === 0) return lines;
  const periods = lines.reduce((sum, line) => sum + lengthOf(line), 0) / period;
  if ((periods * pattern.length) / 2 > MOST_DASHES) return lines;
  return lines.flatMap((line) => dashesAlong(line, pattern, ((offset % period) + period) % period));
}
