import invertCode from '@shaders/masks/invert.wgsl?raw';
import { z } from 'zod';
import { pixelSideAt } from '../../../base/geometry/projecting';
import { pass } from '../../../engine/picture';
import { gaussian, gaussianRadius } from '../../../imaging/passes/gaussian';
import { grownMask } from '../../../imaging/regions/grow-mask';
import { refinedEdge, refiningReach } from '../../../imaging/regions/refine-edge';
import type { RefinementKind } from './declaration';

export const MAX_FEATHER = 1000;
const MAX_GROWTH = 500;
const MAX_EDGE_RADIUS = 250;

export interface Inversion {
  readonly kind: 'invert';
}

export interface EdgeChange {
  readonly kind: 'feather' | 'grow' | 'shrink' | 'refine';
  readonly radius: number;
}

export const invert: RefinementKind<Inversion> = {
  title: 'Invert',
  summary: 'Swaps what is in the mask so far with what is not.',
  fields: {},
  parameters: {},
  fillsPlane: true,
  reach: () => 0,
  carried: (part) => part,
  apply: (mask) => pass({ kernel: { code: invertCode }, inputs: { mask }, result: mask.depth }),
};

function withRadius(
  description: string,
  initial: number,
  max: number,
): Pick<RefinementKind<EdgeChange>, 'fields' | 'parameters' | 'settings' | 'carried'> {
  return {
    fields: { radius: z.number().min(0).max(max) },
    parameters: {
      radius: {
        type: 'length',
        of: 'width',
        label: 'Radius',
        description,
        default: initial,
        min: 0,
        max,
        slider: [0, 100],
        unit: 'px',
      },
    },
    settings: ['radius'],
    carried: (part, matrix) => ({
      ...part,
      radius: Math.min(max, part.radius * pixelSideAt(matrix, { x: 0, y: 0 })),
    }),
  };
}

/** A Gaussian blur, whose sigma is half the radius. */
export const feather: RefinementKind<EdgeChange> = {
  title: 'Feather',
  summary: 'Softens the edge.',
  ...withRadius('The edge fades about this far on each side.', 5, MAX_FEATHER),
  reach: ({ radius }) => gaussianRadius(radius / 2),
  apply: (mask, { radius }, { scale }) => gaussian(mask, (radius / 2) * scale),
};

export const grow: RefinementKind<EdgeChange> = {
  title: 'Grow',
  summary: 'Moves the edge outwards. A soft edge stays soft.',
  ...withRadius('How far the edge moves out.', 5, MAX_GROWTH),
  reach: ({ radius }) => Math.ceil(radius),
  apply: (mask, { radius }, { scale }) => grownMask(mask, radius * scale),
};

export const shrink: RefinementKind<EdgeChange> = {
  title: 'Shrink',
  summary: 'Moves the edge inwards. A soft edge stays soft.',
  ...withRadius('How far the edge moves in.', 5, MAX_GROWTH),
  reach: ({ radius }) => Math.ceil(radius),
  apply: (mask, { radius }, { scale }) => grownMask(mask, -radius * scale),
};

export const refine: RefinementKind<EdgeChange> = {
  title: 'Refine Edge',
  summary: 'Fits the edge to the picture, and recovers hair and soft borders.',
  ...withRadius('How far from the edge hair and soft borders are looked for.', 10, MAX_EDGE_RADIUS),
  readsPicture: () => true,
  reach: ({ radius }) => refiningReach(radius),
  apply: (mask, { radius }, drawing) => refinedEdge(mask, drawing.guide(), radius * drawing.scale),
};
