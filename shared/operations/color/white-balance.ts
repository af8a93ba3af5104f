import code from '@shaders/color/white-balance.wgsl?raw';
import { colorInSpace } from '../../pixels/color/css-color';
import { vectorOf, type Vector3 } from '../../base/geometry/matrix';
import { toLinear } from '../../pixels/color/transfer';
import { transferKernel } from '../../imaging/passes/light';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';
import { SHIFT } from '../declaring/parameters';

const NO_CAST = 'white';
/** A channel with nothing in it cannot be balanced, so its gain is bounded. */
const FAINTEST_SHARE = 1 / 64;

export const TEMPERATURE = {
  ...SHIFT,
  label: 'Temperature',
  description: 'Below 0 is cooler and bluer; above 0 is warmer.',
  track: ['#3d7be8', '#b8b8b8', '#e8b830'],
} as const;

export const TINT = {
  ...SHIFT,
  label: 'Tint',
  description: 'Below 0 is greener; above 0 is more magenta.',
  track: ['#3db04a', '#b8b8b8', '#d848c8'],
} as const;

export const whiteBalance = defineOperation({
  name: 'white-balance',
  title: 'White Balance',
  group: 'Colour',
  summary: 'Removes a colour cast, or makes the light warmer or cooler.',
  keywords: 'temperature tint warm cool cast color',
  recolors: true,
  headroom: 'uses',
  parameters: {
    neutral: {
      type: 'color',
      label: 'Neutral',
      description: 'A colour in the picture that should be grey or white.',
      default: NO_CAST,
      pickable: true,
    },
    temperature: TEMPERATURE,
    tint: TINT,
  },

  // A neutral colour is picked from one picture.
  suitsOthers: ({ neutral }) => neutral === NO_CAST,

  passes(input, { neutral, temperature, tint }) {
    const { transfer, toXyz } = input.space;
    const encoded = colorInSpace(neutral, input.space);
    const luminance = ([red, green, blue]: Vector3): number =>
      red * toXyz[1][0] + green * toXyz[1][1] + blue * toXyz[1][2];

    const linear = vectorOf((channel) => toLinear(transfer, encoded[channel], channel));
    const cast = vectorOf((channel) =>
      Math.max(linear[channel], FAINTEST_SHARE * Math.max(...linear), 1e-9),
    );
    const wanted: Vector3 = [2 ** (temperature / 2), 2 ** (-tint / 2), 2 ** (-temperature / 2)];
    // The neutral colour keeps its brightness.
    const gains = vectorOf(
      (channel) => (wanted[channel] / cast[channel]) * (luminance(cast) / luminance(wanted)),
    );
    return mapColors(input, { code, params: { gains } }, transferKernel(input.space));
  },
});
