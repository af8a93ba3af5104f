import finishCode from '@shaders/develop/finish.wgsl?raw';
import lightCode from '@shaders/develop/light.wgsl?raw';
import { invert, multiply, transform, type Matrix3 } from '../../base/geometry/matrix';
import { pass, withStorage } from '../../engine/picture';
import { adaptationToD50 } from '../../pixels/color/chromaticity';
import { SRGB, type ColorSpace } from '../../pixels/color/color-space';
import { STOPS } from '../color/exposure';
import { TEMPERATURE, TINT } from '../color/white-balance';
import { defineOperation } from '../declaring/operation';
import { SHIFT } from '../declaring/parameters';
import { automaticSettings } from './automatic';
import { oklabKernels, toneKernels } from './color-kernels';
import { surroundingsOf } from './surroundings';

const LIGHT = { ...SHIFT, section: 'Light' } as const;
const COLOUR = { ...SHIFT, section: 'Colour' } as const;
const PRESENCE = { ...SHIFT, section: 'Presence' } as const;
const DULL_TO_VIVID = ['#808080', '#8c8c5a', '#30b060', '#3070f0', '#f03060'];

/** What stands in for the surroundings while no slider needs them. */
const NO_DETAIL = 'fn detail_at(at: vec2i, tone: f32) -> f32 { return 0; }';
const NO_HAZE = 'fn least_haze(at: vec2i) -> vec4f { return vec4f(0); }';

/** Lights the picture with another white of the same luminance, alike in every profile. */
function relighting({ toXyz }: ColorSpace, temperature: number, tint: number): Matrix3 {
  const adaptation = (warmth: number, magenta: number): Matrix3 => {
    const light = [2 ** (0.55 * warmth), 2 ** (-0.5 * magenta), 2 ** (-0.85 * warmth)] as const;
    const [x, y, z] = transform(SRGB.toXyz, light);
    return adaptationToD50([x / y, 1, z / y]);
  };
  const change = multiply(invert(adaptation(temperature, tint)), adaptation(0, 0));
  return multiply(invert(toXyz), multiply(change, toXyz));
}

export const develop = defineOperation({
  name: 'develop',
  title: 'Develop',
  group: 'Colour',
  summary: 'Sets the light, colour and presence of a photograph, in one place.',
  keywords:
    'basic raw exposure contrast highlights shadows whites blacks temperature tint vibrance ' +
    'saturation clarity dehaze haze fog recover auto enhance brighten',
  headroom: 'uses',
  holdsHues: true,
  parameters: {
    exposure: {
      ...STOPS,
      section: 'Light',
      label: 'Exposure',
      description: 'Each stop doubles the light; each stop below zero halves it.',
      track: ['#202020', '#f0f0f0'],
    },
    contrast: {
      ...LIGHT,
      label: 'Contrast',
      description: 'Spreads the tones away from middle grey, or draws them in. Nothing clips.',
    },
    highlights: {
      ...LIGHT,
      label: 'Highlights',
      description: 'Below 0 darkens the bright areas, and brings back light from beyond white.',
    },
    shadows: {
      ...LIGHT,
      label: 'Shadows',
      description: 'Above 0 lightens the dark areas, and keeps the texture within them.',
    },
    whites: { ...LIGHT, label: 'Whites', description: 'Moves the brightest tones.' },
    blacks: {
      ...LIGHT,
      label: 'Blacks',
      description: 'Moves the darkest tones. Above 0, black fades to grey.',
    },
    temperature: { ...TEMPERATURE, section: 'Colour' },
    tint: { ...TINT, section: 'Colour' },
    vibrance: {
      ...COLOUR,
      label: 'Vibrance',
      description: 'Strengthens muted colours most, and is gentle with skin.',
      track: DULL_TO_VIVID,
    },
    saturation: {
      ...COLOUR,
      label: 'Saturation',
      description: 'Strengthens or weakens all colours. At −1 they are grey.',
      track: DULL_TO_VIVID,
    },
    clarity: {
      ...PRESENCE,
      label: 'Clarity',
      description: 'Brings out texture and shape, or below 0 softens them. Edges stay as they are.',
    },
    dehaze: {
      ...PRESENCE,
      label: 'Dehaze',
      description: 'Takes away the veil of mist or distance, or below 0 adds one.',
    },
  },

  automatic: automaticSettings,

  passes(input, values, { full }) {
    if (Object.values(values).every((value) => value === 0)) return input;
    const { highlights, shadows, clarity, dehaze, whites, blacks, vibrance, saturation } = values;
    const DEHAZES = dehaze > 0;
    const LOCAL = DEHAZES || highlights !== 0 || shadows !== 0 || clarity !== 0;
    const source = LOCAL && input.storage === 'fused' ? withStorage(input, 'cached') : input;
    const around = LOCAL ? surroundingsOf(source, full.input) : undefined;
    const [red, green, blue] = relighting(source.space, values.temperature, values.tint);
    const gain = 2 ** values.exposure;
    const fog = dehaze < 0 ? 0.1 * dehaze * (dehaze - 1) : 0;
    const light = pass({
      kernel: [
        {
          code: lightCode,
          constants: { LOCAL, DEHAZES },
          params: { red, green, blue, gain, highlights, shadows, clarity, dehaze, fog },
        },
        around?.kernel ?? { code: NO_DETAIL },
        { code: DEHAZES ? '' : NO_HAZE },
        ...toneKernels(source),
      ],
      inputs: {
        source,
        ...(around && { surroundings: around.grid }),
        ...(around && DEHAZES && { least_haze: around.leastHaze }),
      },
      result: 'intermediate',
    });
    const slope = 2 ** (0.7 * values.contrast);
    return pass({
      kernel: [
        {
          code: finishCode,
          constants: { SATURATES: vibrance !== 0 || saturation !== 0 },
          params: { slope, whites, blacks, vibrance, saturation },
        },
        ...oklabKernels(source),
      ],
      inputs: { source: light },
      result: 'computed',
    });
  },
});
