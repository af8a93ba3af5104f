import code from '@shaders/color/exposure.wgsl?raw';
import { pass } from '../../engine/picture';
import { transferKernel } from '../../imaging/passes/light';
import { defineOperation } from '../declaring/operation';

export const STOPS = {
  type: 'number',
  default: 0,
  min: -32,
  max: 32,
  slider: [-5, 5],
  unit: 'EV',
} as const;

export const exposure = defineOperation({
  name: 'exposure',
  title: 'Exposure',
  group: 'Colour',
  summary: 'Brightens or darkens as more or less light would.',
  keywords: 'brighten lighten darken brighter darker ev stops',
  recolors: true,
  headroom: 'uses',
  parameters: {
    stops: {
      ...STOPS,
      label: 'Amount',
      description: 'Each stop doubles the light; each stop below zero halves it.',
    },
  },

  passes(source, { stops }) {
    if (stops === 0) return source;
    const kernel = [{ code, params: { gain: 2 ** stops } }, transferKernel(source.space)];
    return pass({ kernel, inputs: { source }, result: 'computed' });
  },
});
