import { LRUCache } from 'lru-cache';
import code from '@shaders/color/color-rotate.wgsl?raw';
import { pass } from '../../engine/picture';
import type { Size } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';
import { defineOperation } from '../declaring/operation';

const CELL_SIDE = {
  type: 'number',
  integer: true,
  default: 16,
  min: 2,
  max: MAX_SIDE,
  slider: [2, 256],
  unit: 'px',
  when: { pattern: ['diamond'] },
} as const;

/**
 * The two sides of `dx < hw * (hh - dy) / hh`, for each column and each row. Tables spare the
 * shader two divisions, and a product that can pass 32 bits.
 */
function diamondTables(picture: Size, cell: Size, level: number): Record<string, Int32Array> {
  const [halfWidth, halfHeight] = [cell.width >> 1, cell.height >> 1];
  // A preview takes the pattern at the middle of the pixels that it stands for.
  const within = (index: number, side: number): number =>
    Math.floor((index + 0.5) * 2 ** level) % side;
  return {
    distances: new Int32Array(picture.width).map((_, x) =>
      Math.abs(halfWidth - within(x, cell.width)),
    ),
    half_widths: new Int32Array(picture.height).map((_, y) =>
      Math.floor(
        (halfWidth * (halfHeight - Math.abs(halfHeight - within(y, cell.height)))) / halfHeight,
      ),
    ),
  };
}

/** Every frame of a drag plans the whole stack again. */
const recentTables = new LRUCache<string, Record<string, Int32Array>>({ max: 8 });

export const colorRotate = defineOperation({
  name: 'color-rotate',
  title: 'Rotate Colours',
  group: 'Colour',
  summary: 'Moves red to green, green to blue and blue to red, in a pattern or everywhere.',
  keywords: 'swap channels color',
  recolors: true,
  headroom: 'keeps',
  parameters: {
    pattern: {
      type: 'choice',
      label: 'Pattern',
      description: 'A diamond in each cell of a grid, or all of the picture.',
      choices: ['diamond', 'all'],
      default: 'diamond',
    },
    width: { ...CELL_SIDE, label: 'Cell width', description: 'The width of each diamond’s cell.' },
    height: {
      ...CELL_SIDE,
      label: 'Cell height',
      description: 'The height of each diamond’s cell.',
    },
    steps: {
      type: 'number',
      integer: true,
      label: 'Steps',
      description: 'One step turns (R, G, B) into (B, R, G); two turn it into (G, B, R).',
      default: 1,
      min: 1,
      max: 2,
    },
  },

  passes(source, { pattern, width, height, steps }, { level }) {
    const key = [source.width, source.height, width, height, level].join();
    const tables = recentTables.get(key) ?? diamondTables(source, { width, height }, level);
    recentTables.set(key, tables);
    return pass({
      kernel: {
        code,
        constants: { DIAMOND: pattern === 'diamond', TWICE: steps === 2 },
        tables,
      },
      inputs: { source },
      result: 'moved',
      onlyMoves: true,
    });
  },
});
