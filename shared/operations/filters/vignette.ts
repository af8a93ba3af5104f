import code from '@shaders/filters/vignette.wgsl?raw';
import type { Point } from '../../base/geometry/rect';
import { colorInSpace } from '../../pixels/color/css-color';
import { mapColors } from '../../imaging/passes/map-colors';
import type { Grip } from '../declaring/handles';
import { defineOperation } from '../declaring/operation';

const SHARE = { type: 'number', min: 0, max: 1 } as const;
const RING_POINTS = 96;

export const vignette = defineOperation({
  name: 'vignette',
  title: 'Vignette',
  group: 'Filters',
  summary: 'Darkens the corners, or fades them to a colour.',
  keywords: 'edges corners darken',
  headroom: 'keeps',
  parameters: {
    amount: {
      ...SHARE,
      label: 'Amount',
      description: 'How much of the colour the corners take.',
      default: 0.6,
    },
    radius: {
      ...SHARE,
      label: 'Radius',
      description: 'Where the fade begins, from 0 at the centre to 1 at the corners.',
      default: 0.4,
    },
    softness: {
      ...SHARE,
      label: 'Softness',
      description: 'How far the fade goes on, in the same measure.',
      default: 0.6,
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour to fade to.',
      default: 'black',
    },
  },

  handles({ radius, softness }, { input }) {
    const [across, down] = [input.width / 2, input.height / 2];
    const onRing = (outward: number, turns: number): Point => ({
      x: across * (1 + outward * Math.SQRT2 * Math.cos(2 * Math.PI * turns)),
      y: down * (1 + outward * Math.SQRT2 * Math.sin(2 * Math.PI * turns)),
    });
    const ring = (outward: number): Point[] =>
      Array.from({ length: RING_POINTS }, (_, index) => onRing(outward, index / RING_POINTS));
    const grip = (name: string, start: number, at: Point): Grip => ({
      name: `${name} handle`,
      action: `Change ${name}`,
      at,
      movedTo({ x, y }) {
        const outward = Math.hypot(x / across - 1, y / down - 1) * Math.SQRT1_2;
        return { values: { [name.toLowerCase()]: Math.round((outward - start) * 100) / 100 } };
      },
    });
    // On the diagonals, where the picture reaches furthest.
    const grips = [
      grip('Radius', 0, onRing(radius, -1 / 8)),
      grip('Softness', radius, onRing(radius + softness, 1 / 8)),
    ];
    return { outlines: [ring(radius), ring(radius + softness)], grips };
  },

  passes(input, { color, ...shape }, { scale, full }) {
    const centre = [(full.input.width * scale) / 2, (full.input.height * scale) / 2] as const;
    return mapColors(input, {
      code,
      params: { ...shape, centre, color: colorInSpace(color, input.space) },
    });
  },
});
