import code from '@shaders/filters/cell-mean.wgsl?raw';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { clamp, type Rect, type Size } from '../../base/geometry/rect';
import { fromLight, toLight } from '../../imaging/passes/light';
import { pick } from '../../imaging/passes/pick';
import { defineOperation } from '../declaring/operation';

/** A pixel belongs to the cell that its centre is in. Only a preview has cells that are not whole. */
function cellMeans(source: Picture, side: keyof Size, cell: number): Picture {
  const start = side === 'width' ? 'x' : 'y';
  const needs = (rect: Rect): Rect[] => [
    { ...rect, [start]: rect[start] * cell, [side]: rect[side] * cell },
  ];
  return pass({
    kernel: { code, constants: { HORIZONTAL: side === 'width' }, params: { cell } },
    inputs: { source: { picture: source, needs, taps: Math.ceil(cell) } },
    size: {
      width: source.width,
      height: source.height,
      [side]: Math.floor((source[side] - 0.5) / cell) + 1,
    },
    result: 'intermediate',
  });
}

export const pixelate = defineOperation({
  name: 'pixelate',
  title: 'Pixelate',
  group: 'Filters',
  summary: 'Turns the picture into squares, each of its average colour.',
  keywords: 'mosaic pixelize blocks hide redact censor anonymize anonymise',
  headroom: 'keeps',
  parameters: {
    size: {
      type: 'length',
      of: 'width',
      label: 'Size',
      description: 'The side of each square, counted from the top left.',
      default: 16,
      min: 1,
      max: 2048,
      slider: [2, 128],
      unit: 'px',
    },
  },

  // A line of text that fills the area gets one row of squares.
  concealing: ({ width, height }) => ({ size: clamp(Math.min(width, height), 16, 64) }),

  passes(input, { size }, { scale }) {
    const cell = size * scale;
    if (cell <= 1) return input;
    const rows = withStorage(cellMeans(toLight(input), 'width', cell), 'cached');
    const means = withStorage(fromLight(cellMeans(rows, 'height', cell)), 'cached');
    return pick(means, input, { x: 1 / cell, y: 1 / cell });
  },
});
