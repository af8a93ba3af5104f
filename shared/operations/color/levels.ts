import code from '@shaders/color/levels.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

const LEVEL = { type: 'number', min: 0, max: 1 } as const;

export const levels = defineOperation({
  name: 'levels',
  title: 'Levels',
  group: 'Colour',
  summary: 'Sets the black point, the white point and the midtones.',
  keywords: 'gamma contrast histogram',
  recolors: true,
  parameters: {
    black: {
      ...LEVEL,
      label: 'Black point',
      description: 'This value and all below it become black.',
      default: 0,
    },
    white: {
      ...LEVEL,
      label: 'White point',
      description: 'This value and all above it become white.',
      default: 1,
    },
    gamma: {
      type: 'number',
      label: 'Midtones',
      description: 'Above 1 lightens the midtones; below 1 darkens them.',
      default: 1,
      min: 0.1,
      max: 10,
      slider: [0.2, 3],
    },
    'output-black': {
      ...LEVEL,
      label: 'Output black',
      description: 'The value that black is given.',
      default: 0,
    },
    'output-white': {
      ...LEVEL,
      label: 'Output white',
      description: 'The value that white is given.',
      default: 1,
    },
    channel: {
      type: 'choice',
      label: 'Channel',
      description: 'The channels to change.',
      choices: ['rgb', 'red', 'green', 'blue'],
      default: 'rgb',
    },
  },

  check({ black, white }) {
    const crossed = typeof black === 'number' && typeof white === 'number' && black > white;
    return crossed ? 'the black point must not be above the white point.' : undefined;
  },

  passes(input, values) {
    const { black, white, gamma, channel } = values;
    const output = [values['output-black'], values['output-white']] as const;
    const scale = 1 / Math.max(white - black, 1e-6);
    const changes = (name: typeof channel): boolean => channel === 'rgb' || channel === name;
    return mapColors(input, {
      code,
      constants: { RED: changes('red'), GREEN: changes('green'), BLUE: changes('blue') },
      params: { black, scale, exponent: 1 / gamma, output },
    });
  },
});
