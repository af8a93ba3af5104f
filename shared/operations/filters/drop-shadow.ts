import code from '@shaders/filters/shadow.wgsl?raw';
import { colorInSpace } from '../../pixels/color/css-color';
import { pass } from '../../engine/picture';
import { enclose, grow, rectOf, translate } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';
import { gaussian, gaussianRadius } from '../../imaging/passes/gaussian';
import { cutOut, overlay } from '../../imaging/passes/overlay';
import { defineOperation } from '../declaring/operation';
import { SIGMA } from './sigma';

const OFFSET = {
  type: 'length',
  default: 8,
  min: -MAX_SIDE,
  max: MAX_SIDE,
  slider: [-100, 100],
  unit: 'px',
} as const;

export const dropShadow = defineOperation({
  name: 'drop-shadow',
  title: 'Drop Shadow',
  group: 'Filters',
  summary: 'Puts a soft shadow behind whatever is not transparent.',
  keywords: 'glow',
  headroom: 'keeps',
  parameters: {
    x: {
      ...OFFSET,
      of: 'width',
      label: 'Across',
      description: 'How far the shadow falls to the right.',
    },
    y: {
      ...OFFSET,
      of: 'height',
      label: 'Down',
      description: 'How far the shadow falls downward.',
    },
    sigma: {
      ...SIGMA,
      label: 'Softness',
      description: 'How soft the shadow is.',
      default: 8,
      slider: [0, 100],
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the shadow.',
      default: 'black',
    },
    opacity: {
      type: 'number',
      label: 'Opacity',
      description: 'From 0, invisible, to 1.',
      default: 0.5,
      min: 0,
      max: 1,
    },
    canvas: {
      type: 'choice',
      label: 'Canvas',
      description: 'Expand makes room for the shadow; keep cuts it off at the edges.',
      choices: ['expand', 'keep'],
      labels: { keep: 'Same size' },
      default: 'expand',
    },
  },

  bounds(input, { x, y, sigma, canvas }) {
    const own = rectOf(input);
    return canvas === 'keep'
      ? own
      : enclose([own, grow(translate(own, x, y), gaussianRadius(sigma))]);
  },

  passes(input, { x, y, sigma, color, opacity }, { scale, size, full }) {
    const scaled = (distance: number): number => Math.round(distance * scale);
    const origin = { x: scaled(-full.output.x), y: scaled(-full.output.y) };
    const margin = gaussianRadius(sigma * scale);
    const blurred = gaussian(cutOut(input, grow(rectOf(input), margin)), sigma * scale);
    const window = { x: margin - origin.x - scaled(x), y: margin - origin.y - scaled(y), ...size };
    const shadow = pass({
      kernel: { code, params: { color: colorInSpace(color, input.space), opacity } },
      inputs: { source: cutOut(blurred, window) },
      result: 'computed',
      opaque: false,
    });
    return overlay(shadow, input, origin);
  },
});
