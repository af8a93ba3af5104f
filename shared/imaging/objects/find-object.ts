import code from '@shaders/objects/cut.wgsl?raw';
import {
  area,
  clampToEdges,
  enclose,
  grow,
  intersect,
  rectOf,
  type Rect,
  type Size,
} from '../../base/geometry/rect';
import { Calculation } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { SRGB } from '../../pixels/color/color-space';
import { cutOut, overMatte } from '../passes/overlay';
import { levelWithin, reduce } from '../passes/reduce';
import { adopt } from '../plans/plan';
import { inCells, pricesOf, roomFor, type Hints } from './hints';
import { tidy } from './tidy';

const WORKGROUP_SIZE = 64;
/** The outline is found on a level with about the first of these in pixels, and sharpened up to the second. */
const COARSEST = 24_000;
const FINEST = 2 ** 18;
/** The shader's `CONTRAST`, and one more. */
const COUNT_WORDS = 2 * 18 * (20 ** 3 + 1) + 1;
/** How much background is looked at, as a share of the box's size. */
const SURROUNDINGS = 0.2;
/** Of the shader's `Pixel`. */
const WORDS_A_PIXEL = 8;
const SHARE_WORD = 3;
/** In a window every turn waits for a frame, so the many small steps share a few. */
const PIXELS_A_TURN = 2 ** 22;
const SWEEPS = 4;
const ROUNDS = 5;
const STEPS = { coarsest: 40, finer: 25 };
/** Each is tried until the object comes near enough to the sides of its box. */
const EAGERNESS = [0.2, 0.9, 1.8];
const LEAST_SPAN = 0.7;

/** An object's cells, which are the pixels of a level. 1 is in it. */
export interface FoundObject extends Size {
  /** What was searched, at full size. */
  readonly region: Rect;
  readonly level: number;
  readonly cells: Uint8Array;
}

interface Level extends Size {
  readonly hints: Hints;
  readonly prices: Float32Array;
  readonly colors: GPUBuffer;
  readonly pixels: GPUBuffer;
  readonly edges: GPUBuffer;
}

interface Settling {
  readonly coarser?: Level;
  readonly eagerness: number;
}

async function levelOf(calculation: Calculation, picture: Picture, hints: Hints): Promise<Level> {
  const { engine, signal } = calculation;
  const { width, height, data } = await engine.read(picture, { format: 'f32', signal });
  const prices = pricesOf(hints, picture);
  prices.forEach((price, index) => (data[4 * index + 3] = price));
  return {
    ...{ width, height, hints, prices },
    colors: await calculation.holding(new Uint32Array(data.buffer, data.byteOffset, data.length)),
    pixels: await calculation.zeros(WORDS_A_PIXEL * area(picture)),
    edges: await calculation.zeros(8 * area(picture)),
  };
}

async function settle(
  calculation: Calculation,
  counts: GPUBuffer,
  level: Level,
  { coarser, eagerness }: Settling,
): Promise<void> {
  const { width, height, colors, pixels, edges } = level;
  // An outline grows with the side, and what it holds with the area.
  const stiffness = Math.min(12, Math.sqrt(area(level)) / 14);
  const weights = Float32Array.of(
    stiffness,
    eagerness,
    coarser ? 2.5 : 0,
    level.hints.rect ? 1 : 0,
  );
  const request = await calculation.holding([
    width,
    height,
    coarser?.width ?? 0,
    coarser?.height ?? 0,
    ...new Uint32Array(weights.buffer),
  ]);
  const buffers = [request, colors, pixels, edges, counts, coarser?.pixels ?? colors];
  const invocations: Readonly<Record<string, number>> = {
    sweep_rows: height,
    sweep_columns: width,
    forget: COUNT_WORDS / 16,
  };
  const times = (count: number, entries: string[]): string[] =>
    Array.from({ length: count }, () => entries).flat();
  const round = (steps: number): string[] => [
    'forget',
    'count',
    'set_prices',
    ...times(steps, ['step_flows', 'step_shares']),
  ];
  const entries = coarser
    ? ['enlarge', ...round(STEPS.finer)]
    : [
        'begin',
        ...times(SWEEPS, ['sweep_rows', 'sweep_columns']),
        'guess',
        ...times(ROUNDS, round(STEPS.coarsest)),
      ];

  const together = Math.ceil(PIXELS_A_TURN / area(level));
  for (let first = 0; first < entries.length; first += together) {
    await calculation.together(async (turn) => {
      for (const entry of entries.slice(first, first + together)) {
        const workgroups = Math.ceil((invocations[entry] ?? area(level)) / WORKGROUP_SIZE);
        await turn.dispatch({ code, entry, buffers, workgroups });
      }
    });
  }
}

async function cellsOf(calculation: Calculation, level: Level): Promise<Uint8Array> {
  const shares = new Float32Array((await calculation.read(level.pixels)).buffer);
  const cells = Uint8Array.from(level.prices, (_, index) =>
    Number((shares[WORDS_A_PIXEL * index + SHARE_WORD] ?? 0) > 0.5),
  );
  tidy(cells, level, level.prices, level.hints.rect !== undefined);
  return cells;
}

function fillsItsBox(cells: Uint8Array, level: Level): boolean {
  const box = level.hints.rect && intersect(level.hints.rect, rectOf(level));
  if (!box) return true;
  const found: Rect[] = [];
  cells.forEach((cell, at) => {
    if (cell)
      found.push({ x: at % level.width, y: Math.floor(at / level.width), width: 1, height: 1 });
  });
  const { width, height } = enclose(found);
  return (
    Math.max(width / box.width, height / box.height) >= LEAST_SPAN &&
    Math.min(width / box.width, height / box.height) >= LEAST_SPAN / 2
  );
}

/**
 * GrabCut, as Rother, Kolmogorov and Blake have it, with colours counted by zone and the cut found
 * by the method of Chambolle and Pock. Undefined if the hints are not on the picture.
 */
export async function findObject(
  engine: Engine,
  picture: Picture,
  hints: Hints,
  signal?: AbortSignal,
): Promise<FoundObject | undefined> {
  const wanted = roomFor(hints);
  const room = wanted && intersect(wanted, rectOf(picture));
  if (!room) return undefined;
  const region = clampToEdges(grow(room, 4 + SURROUNDINGS * Math.sqrt(area(room))), picture);
  const [coarsest, finest] = [
    levelWithin(area(region), COARSEST),
    levelWithin(area(region), FINEST),
  ];
  const reduced = reduce(cutOut(picture, region), finest);
  const seen = overMatte(adopt(reduced, { space: SRGB, depth: 'u8' }), [0.5, 0.5, 0.5, 1]);

  return Calculation.use(engine, signal, async (calculation) => {
    const counts = await calculation.zeros(COUNT_WORDS);
    const at = (index: number): Promise<Level> =>
      levelOf(calculation, reduce(seen, index - finest), inCells(hints, region, 2 ** index));
    let level = await at(coarsest);
    let eagerness = 0;
    for (eagerness of EAGERNESS) {
      await settle(calculation, counts, level, { eagerness });
      if (fillsItsBox(await cellsOf(calculation, level), level)) break;
    }
    for (let index = coarsest - 1; index >= finest; index--) {
      const coarser = level;
      level = await at(index);
      await settle(calculation, counts, level, { coarser, eagerness });
    }
    const { width, height } = level;
    return { region, level: finest, width, height, cells: await cellsOf(calculation, level) };
  });
}
