import { z } from 'zod';
import { scaling } from '../../base/geometry/projection';
import { touchesFigure } from '../../imaging/shapes/figure';
import {
  rimOf,
  silhouetteOf,
  withScaledStroke,
  type Paintwork,
} from '../../imaging/shapes/paintwork';
import { projectPath, type BezierPath } from '../../imaging/shapes/path';
import { figureBox, planFigure } from '../../imaging/shapes/plan-figure';
import type { LayerBase } from '../layer-base';
import { pathSchema } from '../marks/path-schema';
import type { ContentKind } from './kind';
import { PAINTWORK_FIELDS } from './paintwork-fields';

/** What the pen draws. */
export interface PathLayer extends LayerBase, Paintwork {
  readonly kind: 'path';
  readonly path: BezierPath;
}

export const path: ContentKind<PathLayer> = {
  fields: { kind: z.literal('path'), path: pathSchema, ...PAINTWORK_FIELDS },
  drawnAs: 'shape',
  assets: () => [],
  plan: (layer, { encoding, canvas }) => planFigure(layer, encoding, { canvas }),
  redrawn: (layer, encoding) => (placement) => planFigure(layer, encoding, { placement }),
  silhouette: silhouetteOf,
  rim: rimOf,
  bounds: figureBox,
  touches: touchesFigure,
  resized(layer, { x, y }) {
    const { width, height } = figureBox(layer);
    // One that was squashed to nothing could never be stretched again.
    const atLeast = (factor: number, side: number): number =>
      (factor < 0 ? -1 : 1) * Math.max(Math.abs(factor), 1 / side);
    return {
      ...layer,
      path: projectPath(layer.path, scaling(atLeast(x, width), atLeast(y, height))),
    };
  },
  withScaledLines: withScaledStroke,
  handles: () => ({ stretchesFreely: true }),
};
