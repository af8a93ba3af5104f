import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';
import { translate, clamp } from '../../base/geometry/rect';
import {
  ALIGNMENTS,
  letteringSchema,
  MAX_OUTLINE,
  MAX_TEXT_SIZE,
} from '../../imaging/lettering/lettering';
import type { Lettering } from '../../imaging/lettering/lettering';
import { planLettering } from '../../imaging/lettering/plan-lettering';
import { createPlan } from '../../imaging/plans/plan';
import { cssColorSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';

/** Colours are in CSS syntax. */
export interface TextStyle extends Omit<Lettering, 'text'> {
  readonly color: string;
  /** In pixels. */
  readonly outline: number;
  readonly outlineColor: string;
}

/** Its origin is the top of the first line, at the left, middle or right as it is aligned. */
export interface TextLayer extends LayerBase, TextStyle {
  readonly kind: 'text';
  readonly text: string;
}

export const text: ContentKind<TextLayer> = {
  fields: {
    kind: z.literal('text'),
    ...letteringSchema.shape,
    color: cssColorSchema,
    outline: z.number().min(0).max(MAX_OUTLINE),
    outlineColor: cssColorSchema,
  },
  drawnAs: 'text',
  assets: () => [],
  async plan(layer, { fonts }) {
    const glyphs = await fonts.draw(layer);
    const plan = planLettering(glyphs, {
      color: parseCssColor(layer.color) ?? [0, 0, 0, 0],
      outline: layer.outline,
      outlineColor: parseCssColor(layer.outlineColor) ?? [0, 0, 0, 0],
    });
    const left = Math.floor((glyphs.width * ALIGNMENTS.indexOf(layer.align)) / 2);
    return createPlan(translate(plan, -left, 0), (level) => plan.at(level));
  },
  resized(layer, { x, y }) {
    if (x !== y || x < 0) return undefined;
    const scaled = (length: number): number => Math.round(length * x * 10) / 10;
    const size = clamp(scaled(layer.size), 1, MAX_TEXT_SIZE);
    return { ...layer, size, outline: Math.min(scaled(layer.outline), MAX_OUTLINE) };
  },
  handles: () => ({ cornersOnly: true }),
};
