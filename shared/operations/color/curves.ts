import code from '@shaders/color/curves.wgsl?raw';
import { curveSegments, STRAIGHT_CURVE } from '../../pixels/color/curve';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

const CURVE = { type: 'curve', default: STRAIGHT_CURVE } as const;

export const curves = defineOperation({
  name: 'curves',
  title: 'Curves',
  group: 'Colour',
  summary: 'Reshapes the tones with smooth curves through points of your choice.',
  keywords: 'tone contrast grade',
  recolors: true,
  parameters: {
    rgb: {
      ...CURVE,
      channel: 'luma',
      label: 'RGB',
      description: 'The curve for all three channels. It follows their own.',
    },
    red: { ...CURVE, channel: 'red', label: 'Red', description: 'The curve for red.' },
    green: { ...CURVE, channel: 'green', label: 'Green', description: 'The curve for green.' },
    blue: { ...CURVE, channel: 'blue', label: 'Blue', description: 'The curve for blue.' },
  },

  passes(input, { rgb, red, green, blue }) {
    const lists = [red, green, blue, rgb].map(curveSegments);
    const firsts = [0];
    for (const { length } of lists) firsts.push((firsts.at(-1) ?? 0) + length);
    const segments = lists
      .flat()
      .flatMap(({ start, end, coefficients }) => [start, end, ...coefficients]);
    return mapColors(input, {
      code,
      tables: { firsts: Int32Array.from(firsts), segments: Float32Array.from(segments) },
    });
  },
});
