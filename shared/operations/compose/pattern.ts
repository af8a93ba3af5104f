import { rectOf } from '../../base/geometry/rect';
import { overlay } from '../../imaging/passes/overlay';
import { tiledPlan } from '../../imaging/plans/tiling';
import { MAX_PATTERN_SCALE, MIN_PATTERN_SCALE } from '../../pixels/color/pattern';
import { MAX_SIDE } from '../../pixels/pixels';
import { defineOperation } from '../declaring/operation';

const OFFSET = {
  type: 'number',
  default: 0,
  min: -MAX_SIDE,
  max: MAX_SIDE,
  slider: [-200, 200],
  unit: 'px',
} as const;

export const pattern = defineOperation({
  name: 'pattern',
  title: 'Pattern',
  group: 'Compose',
  summary: 'Repeats a second picture all over this one.',
  keywords: 'tile texture wallpaper repeat',
  draws: true,
  headroom: 'keeps',
  parameters: {
    source: { type: 'image', label: 'Source', description: 'The picture that is repeated.' },
    scale: {
      type: 'number',
      label: 'Scale',
      description: 'How large each copy is.',
      default: 1,
      min: MIN_PATTERN_SCALE,
      max: MAX_PATTERN_SCALE,
      slider: [0.1, 4],
      unit: '×',
    },
    angle: {
      type: 'number',
      label: 'Angle',
      description: 'Turns the pattern anticlockwise.',
      default: 0,
      min: -180,
      max: 180,
      unit: '°',
    },
    x: { ...OFFSET, label: 'X', description: 'Moves the pattern to the right.' },
    y: { ...OFFSET, label: 'Y', description: 'Moves the pattern down.' },
    opacity: {
      type: 'number',
      label: 'Opacity',
      description: 'From 0, no change, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
  },

  passes(input, { source, scale, angle, x, y, opacity }, { level, full }) {
    const tiled = tiledPlan(source, { scale, angle, offset: { x, y } }, rectOf(full.input));
    return overlay(input, tiled.at(level), { x: 0, y: 0 }, opacity);
  },
});
