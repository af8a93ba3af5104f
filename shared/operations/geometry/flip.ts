import code from '@shaders/geometry/flip.wgsl?raw';
import { pass } from '../../engine/picture';
import { chain, translation } from '../../base/geometry/affine';
import { scaling } from '../../base/geometry/projection';
import type { Rect } from '../../base/geometry/rect';
import { defineOperation } from '../declaring/operation';

export const flip = defineOperation({
  name: 'flip',
  title: 'Flip',
  group: 'Geometry',
  summary: 'Mirrors the picture.',
  keywords: 'mirror reflect reverse',
  headroom: 'keeps',
  parameters: {
    axis: {
      type: 'choice',
      label: 'Direction',
      description: 'Horizontal swaps left and right; vertical swaps top and bottom.',
      choices: ['horizontal', 'vertical', 'both'],
      default: 'horizontal',
    },
  },

  mapping({ width, height }, { axis }) {
    return chain(
      translation(-width / 2, -height / 2),
      scaling(axis === 'vertical' ? 1 : -1, axis === 'horizontal' ? 1 : -1),
      translation(width / 2, height / 2),
    );
  },

  outline: ({ axis }) =>
    axis === 'both' ? 'Both ways' : axis === 'vertical' ? 'Top to bottom' : 'Left to right',

  passes(input, { axis }) {
    const horizontal = axis !== 'vertical';
    const vertical = axis !== 'horizontal';
    const needs = (rect: Rect): Rect[] => [
      {
        ...rect,
        x: horizontal ? input.width - rect.x - rect.width : rect.x,
        y: vertical ? input.height - rect.y - rect.height : rect.y,
      },
    ];
    return pass({
      kernel: { code, params: { horizontal, vertical } },
      inputs: { source: { picture: input, needs, mirror: [horizontal, vertical] } },
      result: 'moved',
      onlyMoves: true,
      trivial: true,
    });
  },
});
