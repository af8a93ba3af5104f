import code from '@shaders/fill/match-patches.wgsl?raw';
import { area, clamp } from '../../base/geometry/rect';
import type { Calculation } from '../../engine/calculation';
import { halvedMap, PATCH_RADIUS, type HoleMap } from './hole-map';

const WORKGROUP_SIZE = 64;
/** Keeps a dispatch short on a software adapter. */
const MOST_A_DISPATCH = { search: 2 ** 13, other: 2 ** 17 };
/** In a window every turn waits for a frame, so small rounds share one. */
const TARGETS_A_TURN = 2 ** 15;
const WORDS_A_MATCH = 8;
/** The search begins where a patch reaches most of the way to the middle of the hole. */
const SHALLOW = PATCH_RADIUS + 2;
const FEWEST_SOURCES = 150;
/** Small levels are cheap, and decide the most. */
const ROUNDS = { fewest: 2, most: 16, targets: 60_000 };

interface Level {
  readonly map: HoleMap;
  readonly places: GPUBuffer;
  readonly pixels: GPUBuffer;
  readonly packed: GPUBuffer;
  /** The latest first. */
  readonly matches: [GPUBuffer, GPUBuffer];
}

interface Run {
  readonly turn?: number;
  readonly other?: readonly [number, number];
  readonly earlier?: GPUBuffer;
  readonly finer?: GPUBuffer;
}

function pyramidOf(map: HoleMap): HoleMap[] {
  const halved = map.deepest > SHALLOW ? halvedMap(map) : undefined;
  return halved && halved.sources.length >= FEWEST_SOURCES ? [map, ...pyramidOf(halved)] : [map];
}

async function levelOf(calculation: Calculation, map: HoleMap): Promise<Level> {
  const { places, targets, sources } = map;
  const lists = new Uint32Array(places.length + targets.length + sources.length);
  lists.set(places);
  lists.set(targets, places.length);
  lists.set(sources, places.length + targets.length);
  const perPixel = (words: number): Promise<GPUBuffer> => calculation.zeros(words * area(map));
  return {
    map,
    places: await calculation.holding(lists),
    pixels: await perPixel(4),
    packed: await perPixel(1),
    matches: [await perPixel(WORDS_A_MATCH), await perPixel(WORDS_A_MATCH)],
  };
}

/**
 * PatchMatch from coarse to fine, as Wexler, Shechtman and Irani fill holes, with the roughness of
 * Newson and others. For each pixel of `tones` it gives what to add to the three colours, and the
 * pixel to copy, counted from 1. That is 0 far from the hole.
 */
export async function matchPatches(
  calculation: Calculation,
  map: HoleMap,
  tones: Float32Array,
): Promise<Float32Array> {
  const given = await calculation.holding(
    new Uint32Array(tones.buffer, tones.byteOffset, tones.length),
  );
  const run = async (
    on: Calculation,
    entry: string,
    level: Level,
    count: number,
    { turn = 0, other = [0, 0], ...read }: Run = {},
  ): Promise<void> => {
    const { places, pixels, packed, matches } = level;
    const most = entry === 'search' ? MOST_A_DISPATCH.search : MOST_A_DISPATCH.other;
    for (let first = 0; first < count; first += most) {
      const end = Math.min(count, first + most);
      const request = await on.holding([
        level.map.width,
        level.map.height,
        level.map.targets.length,
        first,
        end,
        turn,
        ...other,
      ]);
      const buffers = [
        request,
        places,
        pixels,
        packed,
        matches[1],
        read.earlier ?? matches[0],
        read.finer ?? given,
      ];
      await on.dispatch({
        code,
        entry,
        buffers,
        workgroups: Math.ceil((end - first) / WORKGROUP_SIZE),
      });
    }
  };

  const levels: Level[] = [];
  await calculation.together(async (on) => {
    for (const one of pyramidOf(map)) {
      const [level, finer] = [await levelOf(on, one), levels[0]];
      const from = finer && {
        finer: finer.pixels,
        other: [finer.map.width, finer.map.height] as const,
      };
      await run(on, finer ? 'halve' : 'begin', level, area(one), from);
      levels.unshift(level);
    }
  });

  let coarser: Level | undefined;
  for (const level of levels) {
    const targets = level.map.targets.length;
    const match = async (
      on: Calculation,
      entry: string,
      details: Run,
      paints = true,
    ): Promise<void> => {
      await run(on, entry, level, targets, details);
      level.matches.reverse();
      if (paints) await run(on, 'paint', level, targets);
    };
    const from = coarser && {
      earlier: coarser.matches[0],
      other: [coarser.map.width, coarser.map.height] as const,
    };
    await calculation.together(async (on) => {
      if (from) return match(on, 'enlarge', from);
      for (let turn = 1; turn <= level.map.deepest; turn++)
        await run(on, 'fill_ring', level, targets, { turn });
    });
    const rounds = clamp(Math.round(ROUNDS.targets / targets), ROUNDS.fewest, ROUNDS.most);
    // The first matches are random, and must settle before they are believed.
    const settling = coarser ? 0 : Math.max(3, rounds >> 1);
    const together = Math.ceil(TARGETS_A_TURN / targets);
    for (let first = 0; first < settling + rounds; first += together) {
      await calculation.together(async (on) => {
        for (let turn = first; turn < Math.min(first + together, settling + rounds); turn++) {
          await match(on, 'search', { turn }, turn >= settling);
        }
      });
    }
    coarser = level;
  }

  const words = await calculation.read((coarser as Level).matches[0]);
  const floats = new Float32Array(words.buffer);
  const result = new Float32Array(4 * area(map));
  for (const index of map.targets) {
    const start = index * WORDS_A_MATCH;
    result.set(floats.subarray(start, start + 3), 4 * index);
    result[4 * index + 3] = (words[start + 3] ?? 0) + 1;
  }
  return result;
}
