import { area, type Size } from '../../base/geometry/rect';
import { piecesOf } from '../regions/pieces';
import { LEVEL, mapPlanes, median, rimOf, type Planes, type Tones } from './grid';
import type { Links } from './links';
import { drawSurface, fitSurface, missOf, type Sample, type Surface } from './surface';

const BLOCKS_A_SIDE = 56;
const EDGE_LINK = 0.2;
/** Stretches of the picture's rim that are each tried as the backdrop. */
const CANDIDATES = 3;
/** How far a block may be from a first, rough surface, and from the final one. */
const ROUGHLY = 10 * LEVEL;
const CLOSELY = 2.5 * LEVEL;
const REFITS = 5;
/** With less of the rim, or a wider scatter, there is no plain backdrop. */
const LEAST_RIM = 0.4;
const MOST_SCATTER = 5 * LEVEL;

/** What the picture would be with nothing in front of its backdrop. */
export interface Backdrop {
  readonly planes: Planes;
  /** The cells of the picture's rim that are backdrop, in shadow or not. */
  readonly rim: readonly number[];
}

interface Blocks extends Size {
  readonly samples: readonly Sample[];
  /** 1 for those with no edge in them. */
  readonly smooth: Uint8Array;
  /** The block that a cell is in. */
  of(cell: number): number;
}

function blocksOf({ width, height, planes }: Tones, { right, down }: Links): Blocks {
  const side = Math.max(2, Math.round(Math.sqrt(width * height) / BLOCKS_A_SIDE));
  const size = { width: Math.ceil(width / side), height: Math.ceil(height / side) };
  const of = (cell: number): number =>
    Math.floor(cell / width / side) * size.width + Math.floor((cell % width) / side);
  const blockOf = new Int32Array(width * height).map((_, cell) => of(cell));
  const sums = (value: (cell: number) => number): Float64Array => {
    const totals = new Float64Array(area(size));
    blockOf.forEach((block, cell) => (totals[block] = (totals[block] ?? 0) + value(cell)));
    return totals;
  };
  const counts = sums(() => 1);
  const means = (value: (cell: number) => number): Float64Array =>
    sums(value).map((sum, block) => sum / (counts[block] ?? 1));
  const xs = means((cell) => (2 * (cell % width) + 1) / width - 1);
  const ys = means((cell) => (2 * Math.floor(cell / width) + 1) / height - 1);
  const colors = planes.map((plane) => means((cell) => plane[cell] ?? 0));
  const edges = sums((cell) => Number(Math.min(right[cell] ?? 1, down[cell] ?? 1) < EDGE_LINK));
  return {
    ...{ ...size, of },
    smooth: Uint8Array.from(edges, (count) => Number(count < side / 2)),
    samples: Array.from(xs, (x, block) => ({
      ...{ x, y: ys[block] ?? 0 },
      color: colors.map((plane) => plane[block] ?? 0),
    })),
  };
}

/** Fits again and again to the samples that agree, so that shadows and the product have no say. */
function refitted(start: Surface, samples: readonly Sample[], degree: number): Surface {
  let surface = start;
  for (let round = 0; round < REFITS; round++) {
    const misses = samples.map((sample) => missOf(surface, sample));
    const allowed = Math.max(CLOSELY, 3 * median(misses.filter((miss) => miss < ROUGHLY)));
    const within = Math.max(allowed, ROUGHLY / (1 + round));
    const agreeing = samples.filter((_, index) => (misses[index] ?? 1) <= within);
    if (agreeing.length > 0) surface = fitSurface(agreeing, degree);
  }
  return surface;
}

/** The smooth surface that most of the picture's rim lies on. Undefined if there is none. */
export function findBackdrop(tones: Tones, links: Links): Backdrop | undefined {
  const blocks = blocksOf(tones, links);
  const rim = new Set(rimOf(blocks));
  const samplesAt = (list: readonly number[]): Sample[] =>
    list.flatMap((block) => blocks.samples[block] ?? []);
  const stretches = piecesOf(blocks.smooth, blocks, 1)
    .map((piece) => ({ piece, outer: samplesAt(piece.filter((block) => rim.has(block))) }))
    .filter(({ outer }) => outer.length > 0)
    .sort((a, b) => b.outer.length - a.outer.length);

  // A product that reaches two edges cuts the backdrop in two.
  const [best] = stretches
    .slice(0, CANDIDATES)
    .map((own) => {
      const rough = refitted(fitSurface(own.outer, 2), own.outer, 2);
      const alike = stretches.filter(
        (other) =>
          other === own || median(other.outer.map((sample) => missOf(rough, sample))) < ROUGHLY,
      );
      return { rough, alike, outer: alike.flatMap(({ outer }) => outer) };
    })
    .sort((a, b) => b.outer.length - a.outer.length);
  if (!best || best.outer.length < LEAST_RIM * rim.size) return undefined;

  const open = new Set(best.alike.flatMap(({ piece }) => piece));
  const surface = refitted(best.rough, samplesAt([...open]), 4);
  if (median(best.outer.map((sample) => missOf(surface, sample))) > MOST_SCATTER) return undefined;
  return {
    planes: mapPlanes(tones.planes, (_, plane) =>
      drawSurface(surface, plane, tones.width, tones.height),
    ),
    rim: rimOf(tones).filter((cell) => open.has(blocks.of(cell))),
  };
}
