import { BLEND_MODES } from '../../pixels/color/blend-modes';
import { UserError } from '../../base/errors';
import { sameSize, sizeOf } from '../../base/geometry/rect';
import { blend } from '../../imaging/passes/blend';
import { defineOperation } from '../declaring/operation';

export const combine = defineOperation({
  name: 'combine',
  title: 'Combine',
  group: 'Compose',
  summary: 'Blends a second picture of the same size over this one.',
  keywords: 'blend merge mix difference',
  headroom: 'keeps',
  parameters: {
    source: { type: 'image', label: 'Source', description: 'The picture that goes on top.' },
    mode: {
      type: 'choice',
      label: 'Mode',
      description: 'How the two are blended. Subtract takes the source from this picture.',
      choices: BLEND_MODES,
      default: 'normal',
    },
    opacity: {
      type: 'number',
      label: 'Opacity',
      description: 'From 0, no change, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
  },

  // It fails on a picture of any other size.
  suitsOthers: () => false,

  bounds(input, { source }) {
    if (sameSize(input, source)) return sizeOf(input);
    const needs =
      `needs two pictures of the same size, but this one is ${input.width} × ${input.height} ` +
      `and the source is ${source.width} × ${source.height}.`;
    throw new UserError('mismatch', `combine ${needs}`, { brief: `Combine ${needs}` });
  },

  passes(input, { source, mode, opacity }, { level }) {
    return blend(input, source.at(level), { x: 0, y: 0 }, mode, opacity);
  },
});
