import lineUpCode from '@shaders/scans/line-up.wgsl?raw';
import stripsCode from '@shaders/scans/strips.wgsl?raw';
import inkCode from '@shaders/scans/thin-ink.wgsl?raw';
import { area, grow, type Rect, type Size } from '../../base/geometry/rect';
import { Calculation } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import { ints } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { levelWithin, reduce } from '../passes/reduce';
import { ON_PAPER } from './on-paper';

const MOST_PIXELS = 2 ** 20;
const MOST_STRIPS = 96;
/** Half the height of the tallest line of text, on the level that is searched. */
const REACH = 14;
const ROWS_A_BAND = 32;
const WORKGROUP_SIZE = 64;
/** In degrees. Lines are looked for this far at least, to know what an ordinary score is. */
const LEAST_RANGE = 10;
const COARSE_STEP = 0.25;
const FINE_STEP = 0.025;
const STRAIGHT = 0.1;
/** Angles nearer than this belong to one peak. */
const PEAK_WIDTH = 3;
/** How many times better than at any other angle the ink must line up. */
const LEAST_CLARITY = 3.5;

/** The thin dark marks of a page, as the rows of upright strips that are `strip` pixels wide. */
interface Ink extends Size {
  readonly strip: number;
  readonly buffer: GPUBuffer;
}

interface Scored {
  readonly angle: number;
  readonly score: number;
}

async function inkOf(calculation: Calculation, page: Picture, sideways: boolean): Promise<Ink> {
  const [across, down] = sideways ? [page.height, page.width] : [page.width, page.height];
  const strip = Math.max(2, Math.ceil(across / MOST_STRIPS));
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    sideways
      ? { x: y, y: x * strip, width: height, height: width * strip }
      : { x: x * strip, y, width: width * strip, height },
  ];
  const strips = pass({
    kernel: [
      { code: stripsCode, constants: { SIDEWAYS: sideways }, params: { strip: ints(strip) } },
      ON_PAPER,
    ],
    inputs: { source: { picture: page, needs, taps: strip } },
    size: { width: Math.ceil(across / strip), height: down },
    result: 'intermediate',
  });
  const ink = pass({
    kernel: { code: inkCode, constants: { REACH } },
    inputs: {
      strips: {
        picture: withStorage(strips, 'cached'),
        needs: (rect) => [grow(rect, 0, REACH)],
        taps: 2 * REACH + 1,
      },
    },
    result: 'intermediate',
  });
  const { engine, signal } = calculation;
  const { width, height, data } = await engine.read(ink, { format: 'f32', signal });
  const amounts = Float32Array.from({ length: area(ink) }, (_, index) => data[4 * index] ?? 0);
  return {
    ...{ width, height, strip },
    buffer: await calculation.holding(new Uint32Array(amounts.buffer)),
  };
}

async function score(calculation: Calculation, ink: Ink, angles: number[]): Promise<Scored[]> {
  const bands = Math.ceil(ink.height / ROWS_A_BAND);
  const slopes = Float32Array.from(
    angles,
    (angle) => ink.strip * Math.tan((angle * Math.PI) / 180),
  );
  const words = [ink.width, ink.height, bands, ...new Uint32Array(slopes.buffer)];
  const scores = await calculation.zeros(angles.length * bands);
  await calculation.dispatch({
    code: lineUpCode,
    entry: 'main',
    buffers: [await calculation.holding(words), ink.buffer, scores],
    workgroups: Math.ceil((angles.length * bands) / WORKGROUP_SIZE),
  });
  const parts = new Float32Array((await calculation.read(scores)).buffer);
  return angles.map((angle, index) => ({
    angle,
    score: parts.subarray(index * bands, (index + 1) * bands).reduce((sum, part) => sum + part, 0),
  }));
}

function around(middle: number, reach: number, step: number): number[] {
  const steps = Math.ceil(reach / step);
  return Array.from({ length: 2 * steps + 1 }, (_, index) => middle + (index - steps) * step);
}

function best(scored: readonly Scored[]): Scored {
  return scored.reduce((most, next) => (next.score > most.score ? next : most));
}

/** The angle of the ink's lines, scored by how clearly it stands out from the others. */
async function linesIn(calculation: Calculation, ink: Ink, limit: number): Promise<Scored> {
  const range = Math.max(limit, LEAST_RANGE) + 1;
  const coarse = await score(calculation, ink, around(0, range, COARSE_STEP));
  const peak = best(
    await score(calculation, ink, around(best(coarse).angle, COARSE_STEP, FINE_STEP)),
  );
  const rival = best(coarse.filter(({ angle }) => Math.abs(angle - peak.angle) > PEAK_WIDTH));
  // A speck of dust lines up with itself, so a little is added for a page that is all but blank.
  return { angle: peak.angle, score: peak.score / (rival.score + 1) };
}

/**
 * How many degrees clockwise a page's lines of text or rules are from level, or from upright if it
 * lies on its side. 0 if they are straight, and undefined if there are none within `limit`.
 */
export function findSkew(
  engine: Engine,
  picture: Picture,
  limit: number,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const page = reduce(picture, levelWithin(area(picture), MOST_PIXELS));
  return Calculation.use(engine, signal, async (calculation) => {
    for (const sideways of [false, true]) {
      const ink = await inkOf(calculation, page, sideways);
      const lines = await linesIn(calculation, ink, limit);
      if (lines.score < LEAST_CLARITY) continue;
      const angle = Number((sideways ? -lines.angle : lines.angle).toFixed(3));
      if (Math.abs(angle) > limit + STRAIGHT) return undefined;
      return Math.abs(angle) < STRAIGHT ? 0 : angle;
    }
    return undefined;
  });
}
