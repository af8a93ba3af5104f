import { mapTones } from '../../imaging/passes/map-tones';
import { hermite } from '../../pixels/color/hermite';
import { defineOperation } from '../declaring/operation';
import { SHIFT } from '../declaring/parameters';

/** This much brightness doubles the dark values. */
const DOUBLING = 1.1;
/** What a contrast of 1 adds to the slope at middle grey. */
const STEEPENING = 0.76;
const HALVINGS = 24;

/** A straight line up to middle grey, which then eases into white. */
function lightened(value: number, amount: number): number {
  if (amount > 1) return lightened(lightened(value, 1), amount - 1);
  const gain = 2 ** (amount / DOUBLING);
  if (value * gain <= 0.5) return value * gain;
  const lastSlope = Math.max(0.1, 1 / (1 + 12 * (gain - 1)));
  return Math.min(hermite([0.5 / gain, 0.5, gain], [1, 1, lastSlope], value), 1);
}

/** What `lightened` takes to this value. */
function darkened(value: number, amount: number): number {
  if (value >= 1) return 1;
  let found = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    if (lightened(found + 2 ** -halving, amount) <= value) found += 2 ** -halving;
  }
  return found;
}

function contrasted(value: number, amount: number): number {
  const fromMiddle = value - 0.5;
  return value + STEEPENING * amount * fromMiddle * (1 - 2 * Math.abs(fromMiddle));
}

export const softContrast = defineOperation({
  name: 'soft-contrast',
  title: 'Soft Brightness and Contrast',
  group: 'Colour',
  summary: 'Does what Photoshop’s Brightness/Contrast does: black and white stay as they are.',
  keywords: 'psd brighten lighten darken',
  recolors: true,
  parameters: {
    brightness: {
      ...SHIFT,
      label: 'Brightness',
      description: 'Lightens the tones between black and white, or below 0 darkens them.',
      min: -1.5,
      max: 1.5,
    },
    contrast: {
      ...SHIFT,
      label: 'Contrast',
      description: 'Takes the tones away from middle grey, or below 0 towards it.',
      min: -0.5,
    },
  },

  passes(input, { brightness, contrast }) {
    const move = brightness < 0 ? darkened : lightened;
    const curve = (value: number): number =>
      contrasted(move(value, Math.abs(brightness)), contrast);
    return mapTones(input, [curve, curve, curve]);
  },
});
