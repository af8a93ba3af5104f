import code from '@shaders/color/tone-map.wgsl?raw';
import { pass } from '../../engine/picture';
import { transferKernel } from '../../imaging/passes/light';
import { defineOperation } from '../declaring/operation';
import { STOPS } from './exposure';

/** In the order of the shader's cases. */
const METHODS = ['highlights', 'filmic', 'reinhard'] as const;

export const toneMap = defineOperation({
  name: 'tone-map',
  title: 'Tone Map',
  group: 'Colour',
  summary: 'Brings the bright light of an HDR picture into range instead of clipping it.',
  keywords: 'hdr highlights recover',
  recolors: true,
  headroom: 'uses',
  parameters: {
    method: {
      type: 'choice',
      label: 'Method',
      description:
        'Highlights leaves darker tones alone, filmic adds contrast, and Reinhard softens everything.',
      choices: METHODS,
      default: 'highlights',
    },
    exposure: {
      ...STOPS,
      label: 'Exposure',
      description: 'Stops of light to add before the mapping.',
    },
  },

  passes(source, { method, exposure }) {
    const own = {
      code,
      constants: { METHOD: METHODS.indexOf(method) },
      params: { gain: 2 ** exposure },
    };
    return pass({
      kernel: [own, transferKernel(source.space)],
      inputs: { source },
      result: 'computed',
    });
  },
});
