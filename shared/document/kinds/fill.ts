import { z } from 'zod';
import { enclose, rectOf, type Size } from '../../base/geometry/rect';
import { fillPlan } from '../../imaging/plans/filling';
import type { Fill } from '../../pixels/color/fill';
import type { LayerBase } from '../layer-base';
import { fillSchema, sizeSchema } from '../value-schemas';
import type { ContentKind } from './kind';

/** A colour or a gradient that covers the canvas, however that grows. */
export interface FillLayer extends LayerBase {
  readonly kind: 'fill';
  /** Of the box that a gradient spans. */
  readonly size: Size;
  readonly fill: Fill;
}

export const fill: ContentKind<FillLayer> = {
  fields: { kind: z.literal('fill'), size: sizeSchema, fill: fillSchema },
  drawnAs: 'fill',
  assets: () => [],
  plan(layer, { encoding, canvas }) {
    const box = rectOf(layer.size);
    return fillPlan(layer.fill, canvas ? enclose([box, canvas]) : box, encoding, box);
  },
  bounds: ({ size }) => rectOf(size),
  // It is everywhere, so it would take every click.
  touches: () => false,
};
