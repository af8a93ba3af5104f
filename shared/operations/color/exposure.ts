import code from '@shaders/color/exposure.wgsl?raw';
import offsetCode from '@shaders/color/exposure-offset.wgsl?raw';
import { pass } from '../../engine/picture';
import { transferKernel } from '../../imaging/passes/light';
import { gammaTransfer } from '../../pixels/color/color-space';
import { defineOperation } from '../declaring/operation';

const LARGEST_LIGHT = 1e30;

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
    offset: {
      type: 'number',
      label: 'Offset',
      description: 'Light that is added afterwards, which shows most in the shadows.',
      default: 0,
      min: -0.5,
      max: 0.5,
    },
    gamma: {
      type: 'number',
      label: 'Gamma',
      description: 'Above 1 lightens the middle tones, and below 1 darkens them.',
      default: 1,
      min: 0.01,
      max: 9.99,
      slider: [0.2, 3],
    },
    photoshop: {
      type: 'boolean',
      label: 'As in Photoshop',
      description:
        'Reckons light by a gamma of 2.2 and stops at white, so that a Photoshop file can hold it.',
      default: false,
    },
  },

  passes(source, { stops, offset, gamma, photoshop }) {
    const isPlain = offset === 0 && gamma === 1 && !photoshop;
    if (stops === 0 && isPlain) return source;
    // Photoshop's floats are light already, and have no white.
    const mimics = photoshop && source.depth !== 'f32';
    const [gain, ceiling] = [2 ** stops, mimics ? 1 : LARGEST_LIGHT];
    const kernel = [
      isPlain
        ? { code, params: { gain } }
        : { code: offsetCode, params: { gain, offset, ceiling, power: 1 / gamma } },
      transferKernel(mimics ? { ...source.space, transfer: gammaTransfer(2.2) } : source.space),
    ];
    return pass({ kernel, inputs: { source }, result: 'computed' });
  },
});
