import { area, clamp } from '../../base/geometry/rect';
import { inSquare, LEVEL, median, rimOf, type Tones } from './grid';

/** From each cell to the one on its right and the one below: 1 where they flow together, 0 at an edge. */
export interface Links {
  readonly right: Float32Array;
  readonly down: Float32Array;
}

/** By plane, the step that compression alone leaves in a smooth backdrop. */
const BANDING = [1.1 * LEVEL, 2 * LEVEL, 2 * LEVEL];
/** The ripples that JPEG leaves beside an edge: their share of it, and how far they go. */
export const RINGING = { share: 0.04, reach: 4 };
const NOISE_MARGIN = 3;
/** Taken off a sharpness that a link only borrows, so that noise does not spread. */
const RISER_DOUBT = 0.5;
/** What the rim of a soft shadow can still show as a step, as a share of its slope. */
const SHADOW_CURVE = 0.1;

/** Beside crisp edges, a strong one with less than this share of their crispness is a shadow's. */
const SHADOW_CRISPNESS = 0.45;
const STRONG = 20 * LEVEL;
const CRISPEST = 2 / 3;

interface Steps {
  readonly changes: Float32Array;
  readonly steps: Float32Array;
}

/** How much of their change the picture's best strong edges make in one step. */
function crispnessOf(all: readonly Steps[]): number {
  const shares: number[] = [];
  for (const { changes, steps } of all) {
    changes.forEach((change, at) => {
      if (change > STRONG) shares.push((steps[at] ?? 0) / change);
    });
  }
  return Math.min(CRISPEST, Float32Array.from(shares).sort()[Math.floor(0.9 * shares.length)] ?? 0);
}

/** The change across each link, and the part of it that the slope around does not explain. */
function stepsIn(plane: Float32Array, { width, height }: Tones, isDown: boolean): Steps {
  const [length, along, lines, across] = isDown
    ? [height, width, width, 1]
    : [width, 1, height, width];
  const [changes, steps] = [new Float32Array(plane.length), new Float32Array(plane.length)];
  const line = new Float32Array(length + 7);
  const pair = (first: number): number => ((line[first] ?? 0) + (line[first + 1] ?? 0)) / 2;
  for (let index = 0; index < lines; index++) {
    const [before, after] = [index > 0 ? across : 0, index < lines - 1 ? across : 0];
    for (let place = 0; place < line.length; place++) {
      const at = index * across + Math.min(Math.max(place - 3, 0), length - 1) * along;
      line[place] =
        (plane[at] ?? 0) / 2 + ((plane[at - before] ?? 0) + (plane[at + after] ?? 0)) / 4;
    }
    for (let place = 0; place < length; place++) {
      const change = pair(place + 4) - pair(place + 2);
      const slope = (pair(place + 6) - pair(place)) / 3;
      changes[index * across + place * along] = Math.abs(change);
      steps[index * across + place * along] = Math.abs(change) - Math.abs(slope);
    }
  }
  return { changes, steps };
}

/** An edge is a sudden step, however slight. Shading and soft shadows are slopes, however steep. */
export function linksOf(tones: Tones): Links {
  const rim = rimOf(tones, Math.max(4, 0.05 * Math.sqrt(area(tones))));
  const strongest = new Float32Array(area(tones));
  const [across = [], down = []] = [false, true].map((isDown) =>
    tones.planes.map((plane) => stepsIn(plane, tones, isDown)),
  );
  for (const { changes } of [...across, ...down]) {
    for (let at = 0; at < changes.length; at++)
      strongest[at] = Math.max(strongest[at] ?? 0, changes[at] ?? 0);
  }
  const nearby = inSquare('highest', strongest, tones, RINGING.reach);
  const crisp = Math.max(0, SHADOW_CRISPNESS * crispnessOf([...across, ...down]) - SHADOW_CURVE);
  const sharpnessOf = (planes: Steps[]): Float32Array => {
    const sharpness = new Float32Array(nearby.length);
    planes.forEach(({ changes, steps }, plane) => {
      const noise = NOISE_MARGIN * median(rim.map((at) => Math.abs(steps[at] ?? 0)));
      const least = (BANDING[plane] ?? 0) + noise;
      for (let at = 0; at < steps.length; at++) {
        const change = changes[at] ?? 0;
        const curve = SHADOW_CURVE + crisp * clamp((2 * change) / STRONG - 1, 0, 1);
        const step = (steps[at] ?? 0) - curve * change;
        const own = step / (least + RINGING.share * (nearby[at] ?? 0));
        sharpness[at] = Math.max(sharpness[at] ?? 0, own);
      }
    });
    return sharpness;
  };
  const [right, below] = [sharpnessOf(across), sharpnessOf(down)];
  const { width } = tones;
  const cells = right.map((own, at) =>
    Math.max(own, right[at - 1] ?? 0, below[at] ?? 0, below[at - width] ?? 0),
  );
  // A slanting edge is a staircase, whose short risers show no step of their own.
  const linked = (own: Float32Array, next: number): Float32Array =>
    own.map((value, at) => {
      const shared = Math.min(cells[at] ?? 0, cells[at + next] ?? 0) - RISER_DOUBT;
      return Math.exp(-(Math.max(value, shared) ** 2));
    });
  return { right: linked(right, 1), down: linked(below, width) };
}
