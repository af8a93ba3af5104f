import code from '@shaders/color/photo-filter.wgsl?raw';
import modesCode from '@shaders/lib/blend-modes.wgsl?raw';
import { invert, multiply, transform } from '../../base/geometry/matrix';
import { transferKernel } from '../../imaging/passes/light';
import { mapColors } from '../../imaging/passes/map-colors';
import { scaling } from '../../pixels/color/chromaticity';
import { keepingWhite, SRGB } from '../../pixels/color/color-space';
import { linearOf } from '../../pixels/color/css-color';
import { defineOperation } from '../declaring/operation';

export const photoFilter = defineOperation({
  name: 'photo-filter',
  title: 'Photo Filter',
  group: 'Colour',
  summary: 'Shows the picture as through a coloured glass, as Photoshop does.',
  keywords: 'psd warming cooling tint color',
  recolors: true,
  parameters: {
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the glass.',
      default: '#ec8a00',
    },
    density: {
      type: 'number',
      label: 'Density',
      description: 'From 0, clear glass, to 1.',
      default: 0.25,
      min: 0,
      max: 1,
    },
    'keep-luminosity': {
      type: 'boolean',
      label: 'Preserve luminosity',
      description: 'Makes up for the light that the glass takes.',
      default: true,
    },
  },

  passes(input, { color, density, 'keep-luminosity': keeps }) {
    const { space, depth } = input;
    // The glass lets through a share of each of X, Y and Z.
    const [x, y, z] = transform(keepingWhite(SRGB.toXyz), linearOf(color));
    const thinned = (share: number): number => 1 + (share - 1) * density * color[3];
    const glass = scaling([thinned(x), thinned(y), thinned(z)]);
    const [red, green, blue] = multiply(invert(space.toXyz), multiply(glass, space.toXyz));
    const params = { red, green, blue, keeps_luminosity: keeps };
    return mapColors(input, { code, params }, { code: modesCode }, transferKernel(space, depth));
  },
});
