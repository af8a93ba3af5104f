import code from '@shaders/raw/lens.wgsl?raw';
import { cornersOf } from '../../base/geometry/projection';
import { clamp, cutAlongGrid, fromEdges, rectOf } from '../../base/geometry/rect';
import type { Point, Rect, Size } from '../../base/geometry/rect';
import { pass, type Picture } from '../../engine/picture';
import { evaluate, type LensProfile } from '../../pixels/lens-profile';

/** Where the photo that the lens made lies in a picture, at full size. */
export interface LensFrame {
  readonly centre: Point;
  /** From the centre to a corner. */
  readonly radius: number;
}

const SAMPLES = 256;
const PIECE = { width: 256, height: 256 };
const FILTER_REACH = 3;
/** A polynomial may run wild beyond the corners that it was fitted to. */
const MAX_SCALE = 2;
const MAX_GAIN = 16;

export function frameOfPhoto({ width, height }: Size): LensFrame {
  return { centre: { x: width / 2, y: height / 2 }, radius: Math.hypot(width, height) / 2 };
}

function scaleAt({ landing }: LensProfile, color: 0 | 1 | 2, distance: number): number {
  return clamp(evaluate(landing[color], distance), 1 / MAX_SCALE, MAX_SCALE);
}

/** The widest view in which no edge of the picture is empty. Below 1 it is an enlargement. */
function viewThatFills(profile: LensProfile, size: Size, { centre, radius }: LensFrame): number {
  const [left, top] = [-centre.x, -centre.y];
  const [right, bottom] = [left + size.width, top + size.height];
  // A picture that was cut from one side of the photo cannot be filled by any view.
  if (left >= 0 || top >= 0 || right <= 0 || bottom <= 0) return 1;
  const edges = Array.from({ length: 33 }, (_, step) => step / 32).flatMap((share) => {
    const [x, y] = [left + share * size.width, top + share * size.height];
    return [Math.hypot(x, top), Math.hypot(x, bottom), Math.hypot(left, y), Math.hypot(right, y)];
  });
  const fills = (view: number): boolean =>
    edges.every((distance) => view * scaleAt(profile, 1, (view * distance) / radius) <= 1);
  let [low, high] = [1 / MAX_SCALE, 1.25];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    [low, high] = fills(middle) ? [middle, high] : [low, middle];
  }
  return low;
}

/** From the centre to the furthest, at even steps: the three scales less 1, and the gain. */
function samplesOf(profile: LensProfile, view: number, furthest: number): Float32Array {
  const samples = new Float32Array(SAMPLES * 4);
  for (let index = 0; index < SAMPLES; index++) {
    const distance = (view * furthest * index) / (SAMPLES - 1);
    const growth = (color: 0 | 1 | 2): number => view * scaleAt(profile, color, distance) - 1;
    const landed = Math.min(distance * scaleAt(profile, 1, distance), 1);
    const gain = evaluate(profile.gain, landed) / Math.max(evaluate(profile.falloff, landed), 1e-3);
    samples.set([growth(0), growth(1), growth(2), clamp(gain, 0, MAX_GAIN)], index * 4);
  }
  return samples;
}

/** `size` and `frame` are those at full size, of which `light` is a level with this `scale`. */
export function correctLens(
  light: Picture,
  profile: LensProfile,
  { size, frame, scale }: { size: Size; frame: LensFrame; scale: number },
): Picture {
  const centre = { x: frame.centre.x * scale, y: frame.centre.y * scale };
  const distances = (rect: Rect): number[] =>
    cornersOf(rect).map(({ x, y }) => Math.hypot(x - centre.x, y - centre.y));
  const furthest = Math.max(...distances(rectOf(light)));
  const [red, green, blue] = profile.landing.map((terms) => terms.join());
  const moves = profile.landing[1].some((term, power) => term !== (power === 0 ? 1 : 0));
  const fringes = red !== green || blue !== green;
  const view = moves ? viewThatFills(profile, size, frame) : 1;
  const samples = samplesOf(profile, view, furthest / scale / frame.radius);
  const samplesPerPixel = (SAMPLES - 1) / furthest;

  const regionRead = (piece: Rect): Rect => {
    const [left, top] = [piece.x - centre.x, piece.y - centre.y];
    const [right, bottom] = [left + piece.width, top + piece.height];
    const nearest = Math.hypot(clamp(0, left, right), clamp(0, top, bottom));
    const first = Math.floor(nearest * samplesPerPixel);
    const last = Math.ceil(Math.max(...distances(piece)) * samplesPerPixel);
    const growths = samples.subarray(first * 4, last * 4 + 4).filter((_, at) => at % 4 < 3);
    const scales = [1 + Math.min(...growths), 1 + Math.max(...growths)];
    const low = (edge: number): number => Math.min(...scales.map((by) => edge * by)) - FILTER_REACH;
    const high = (edge: number): number => -low(-edge);
    return fromEdges(
      Math.floor(centre.x + low(left)),
      Math.floor(centre.y + low(top)),
      Math.ceil(centre.x + high(right)),
      Math.ceil(centre.y + high(bottom)),
    );
  };
  const taps = (moves ? 16 : 1) + (fringes ? 32 : 0);
  const needs = (rect: Rect): Rect[] => cutAlongGrid(rect, PIECE).map(regionRead);
  return pass({
    kernel: {
      code,
      constants: { SAMPLES, MOVES: moves, FRINGES: fringes },
      params: { centre: [centre.x, centre.y], samples_per_pixel: samplesPerPixel },
      tables: { samples },
    },
    inputs: { source: taps > 1 ? { picture: light, needs, taps } : light },
    result: 'intermediate',
  });
}
