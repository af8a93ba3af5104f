import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';
import { rectOf, type Size } from '../../base/geometry/rect';
import { solidPlan } from '../../imaging/plans/placing';
import { cssColorSchema, sizeSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';

/** One colour, or none, to paint on. It stores no pixels. */
export interface BlankLayer extends LayerBase {
  readonly kind: 'blank';
  readonly size: Size;
  /** In CSS syntax. */
  readonly color: string;
}

export const blank: ContentKind<BlankLayer> = {
  fields: {
    kind: z.literal('blank'),
    size: sizeSchema,
    color: cssColorSchema,
  },
  assets: () => [],
  plan: ({ size, color }, { encoding }) => solidPlan(rectOf(size), encoding, parseCssColor(color)),
};
