import asTonesCode from '@shaders/fill/as-tones.wgsl?raw';
import copyCode from '@shaders/fill/copy-matches.wgsl?raw';
import tonesCode from '@shaders/fill/tones.wgsl?raw';
import { UserError } from '../../base/errors';
import { area, clampToEdges, fromEdges, grow, type Rect } from '../../base/geometry/rect';
import { Calculation } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import type { Kernel } from '../../engine/kernel';
import { pass, sourcePicture, withStorage, type Picture } from '../../engine/picture';
import { memorySource } from '../../pixels/pixel-source';
import type { Pixels } from '../../pixels/pixels';
import { cutOut } from '../passes/overlay';
import { levelWithin, reduce } from '../passes/reduce';
import { hardened } from '../regions/harden';
import { EMPTY, holeMap } from './hole-map';
import { matchPatches } from './match-patches';

/** The search runs on the first level of the pyramid that has no more pixels than these. */
const MOST_SEARCHED = 2 ** 19;
const MOST_MATCHED = 2 ** 16;
const LEAST_SURROUNDINGS = 64;
/** What is covered less than this needs no filling. */
export const FAINT = 1 / 512;
/** Sources are asked for in squares of this side. */
const BLOCK = 64;

/** Where each part of a hole is copied from. */
export interface Filling {
  readonly id: string;
  /** At full size: what can change, and what was searched. The second starts on a cell. */
  readonly hole: Rect;
  readonly region: Rect;
  /** A cell is a pixel of this level. */
  readonly level: number;
  readonly matches: Pixels;
}

function tonesKernel({ depth }: Picture): Kernel {
  return { code: tonesCode, constants: { FLOAT: depth === 'f32' } };
}

/** Finds what fits where `coverage` is not 0, which is only within `hole`. */
export async function findFilling(
  engine: Engine,
  picture: Picture,
  coverage: Picture,
  hole: Rect,
  signal?: AbortSignal,
): Promise<Filling> {
  const around = clampToEdges(
    grow(hole, Math.max(LEAST_SURROUNDINGS, 1.25 * Math.sqrt(area(hole)))),
    picture,
  );
  const hard = withStorage(hardened(coverage, FAINT), 'cached');
  for (let level = levelWithin(area(around), MOST_SEARCHED); ;) {
    const down = (edge: number): number => edge - (edge % 2 ** level);
    const region = fromEdges(
      down(around.x),
      down(around.y),
      around.x + around.width,
      around.y + around.height,
    );
    const covered = await engine.read(reduce(cutOut(hard, region), level), { signal });
    const kinds = Int32Array.from({ length: area(covered) }, (_, index) =>
      Math.sign(covered.data[4 * index] ?? 0),
    );
    const coarser = levelWithin(
      kinds.reduce((sum, kind) => sum + kind, 0),
      MOST_MATCHED,
    );
    if (coarser > 0) {
      level += coarser;
      continue;
    }
    const source = reduce(cutOut(picture, region), level);
    const asTones = pass({
      kernel: [{ code: asTonesCode }, tonesKernel(picture)],
      inputs: { source },
      result: 'intermediate',
    });
    const tones = (await engine.read(asTones, { format: 'f32', signal })).data as Float32Array;
    const map = holeMap(
      covered,
      kinds.map((kind, index) => kind || ((tones[4 * index + 3] ?? 0) < 0.9 ? EMPTY : 0)),
    );
    if (map.sources.length === 0) {
      throw new UserError(
        'cannot-apply',
        'Too little of the picture is left to fill the area from.',
        { nextStep: 'Choose a smaller area.' },
      );
    }
    const data = await Calculation.use(engine, signal, (calculation) =>
      matchPatches(calculation, map, tones),
    );
    const matches = { width: map.width, height: map.height, format: 'f32', data } as const;
    return { id: `filling ${picture.key} ${coverage.key}`, hole, region, level, matches };
  }
}

/** The cells that these pixels blend. A cell is `side` of them across. */
function cellsFor(
  { x, y, width, height }: Rect,
  { region, level, matches }: Filling,
  side: number,
): Rect {
  const [left, top] = [x / side - region.x / 2 ** level, y / side - region.y / 2 ** level];
  return clampToEdges(
    grow({ x: left, y: top, width: width / side, height: height / side }, 1),
    matches,
  );
}

/** The parts of the picture that these pixels are copied from. */
function sourcesOf(rect: Rect, filling: Filling, side: number): Rect[] {
  const { region, level, matches } = filling;
  const cells = cellsFor(rect, filling, side);
  const across = Math.max(1, Math.floor(BLOCK / side));
  const blocks = new Set<number>();
  for (let y = cells.y; y < cells.y + cells.height; y++) {
    for (let x = cells.x; x < cells.x + cells.width; x++) {
      const source = (matches.data[4 * (y * matches.width + x) + 3] ?? 0) - 1;
      if (source < 0) continue;
      const [column, row] = [source % matches.width, Math.floor(source / matches.width)];
      blocks.add(source - (column % across) - (row % across) * matches.width);
    }
  }
  return [...blocks].map((first) => {
    const x = (first % matches.width) + region.x / 2 ** level;
    const y = Math.floor(first / matches.width) + region.y / 2 ** level;
    const { floor, ceil } = Math;
    const block = fromEdges(
      floor(x * side),
      floor(y * side),
      ceil((x + across) * side),
      ceil((y + across) * side),
    );
    return grow(block, ceil(side) + 2);
  });
}

/** The pixels that can change on a level of the picture. */
export function holeAt({ hole }: Filling, picture: Picture, level: number): Rect {
  const step = 2 ** level;
  const size = { width: hole.width / step, height: hole.height / step };
  return clampToEdges({ x: hole.x / step, y: hole.y / step, ...size }, picture);
}

/** A level of the picture with its hole filled, as far as `coverage` says. */
export function filled(
  picture: Picture,
  coverage: Picture,
  filling: Filling,
  level: number,
): Picture {
  const side = 2 ** (filling.level - level);
  const { region } = filling;
  const corner = [region.x / 2 ** filling.level, region.y / 2 ** filling.level] as const;
  return pass({
    kernel: [{ code: copyCode, params: { cell: side, corner } }, tonesKernel(picture)],
    inputs: {
      source: {
        picture: withStorage(picture, 'cached'),
        needs: (rect) => [rect, ...sourcesOf(rect, filling, side)],
        taps: 10,
      },
      coverage,
      matches: {
        picture: sourcePicture(memorySource(filling.id, filling.matches)),
        needs: (rect) => [cellsFor(rect, filling, side)],
        taps: 9,
      },
    },
    changes: holeAt(filling, picture, level),
    result: 'computed',
    opaque: picture.opaque,
  });
}
