import { MAX_TINT, TEMPERATURES } from '../../imaging/sensor/light-source';
import { USUAL_SHARPENING } from '../../imaging/sensor/plan-sensor';
import { RAW_LOOKS } from '../../pixels/sensor';
import { defineOperation } from '../declaring/operation';

const STANDARD = { look: ['standard'] } as const;

export const raw = defineOperation({
  name: 'raw',
  title: 'Camera RAW',
  group: 'Colour',
  summary:
    'Sets how a camera RAW file is developed, wherever it stands in the stack. Other pictures stay as they are.',
  keywords: 'kelvin demosaic dng nef cr2 cr3 arw raf',
  recolors: true,
  headroom: 'keeps',
  parameters: {
    temperature: {
      type: 'number',
      label: 'Temperature',
      description:
        'The colour of the light, in kelvin. Higher makes the picture warmer. Left out, it is as shot.',
      optional: true,
      min: TEMPERATURES[0],
      max: TEMPERATURES[1],
      slider: [TEMPERATURES[0], 12_000],
      integer: true,
      unit: 'K',
      fromPhoto: ({ light }) => light && Math.round(light.temperature / 10) * 10,
    },
    tint: {
      type: 'number',
      label: 'Tint',
      description: 'Higher is more magenta, and daylight is about 10. Left out, it is as shot.',
      optional: true,
      min: -MAX_TINT,
      max: MAX_TINT,
      integer: true,
      fromPhoto: ({ light }) => light && Math.round(light.tint),
    },
    look: {
      type: 'choice',
      label: 'Look',
      description:
        'Standard is like a camera’s JPEG. Neutral is the white balance and the camera’s colours alone.',
      choices: RAW_LOOKS,
      default: 'standard',
    },
    sharpening: {
      type: 'number',
      label: 'Sharpening',
      description: 'Makes up for the softness of the sensor.',
      default: USUAL_SHARPENING,
      min: 0,
      max: 1,
      when: STANDARD,
    },
    lens: {
      type: 'boolean',
      label: 'Correct lens',
      description: 'Corrects distortion, fringes and dark corners, if the lens is known.',
      default: true,
      suits: ({ knowsLens = false }) => knowsLens,
      when: STANDARD,
    },
  },

  develops: ({ look, lens, ...settings }, given) => ({
    ...settings,
    correctsLens: lens,
    // Otherwise it is the one that the file was opened with.
    look: 'look' in given ? look : undefined,
  }),

  passes: (input) => input,
});
