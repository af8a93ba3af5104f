import { z } from 'zod';
import type { Picture } from '../../engine/picture';
import type { Coat } from '../../imaging/effects/coats';
import type { Field } from '../../imaging/effects/fields';
import { LAYER_BLEND_MODES, type LayerBlendMode } from '../../pixels/color/blend-modes';
import type { Contour } from '../../pixels/color/contour';
import type { Fill, GradientFill } from '../../pixels/color/fill';
import type { Pattern } from '../../pixels/color/pattern';
import {
  cssColorSchema,
  fillSchema,
  fractionSchema,
  gradientFillSchema,
  patternSchema,
} from '../value-schemas';

interface Labelled<Type extends string, Value> {
  readonly type: Type;
  readonly label: string;
  /** The tooltip, where the label is not enough. */
  readonly description?: string;
  readonly default: Value;
}

/** A length is in the document's pixels, an angle in degrees, and 1 of a share is 100%. */
export interface NumberSetting extends Labelled<'length' | 'angle' | 'share', number> {
  readonly min: number;
  readonly max: number;
  /** The useful range, where that is narrower. */
  readonly slider?: readonly [number, number];
}

export type Setting =
  | NumberSetting
  | Labelled<'switch', boolean>
  | (Labelled<'choice', string> & { readonly choices: readonly string[] })
  | Labelled<'blend', LayerBlendMode>
  | Labelled<'color', string>
  | Labelled<'gradient', GradientFill>
  /** With `colorsOnly` the effect lays a gradient in a way of its own. */
  | (Labelled<'fill', Fill> & { readonly colorsOnly?: boolean })
  | Labelled<'pattern', Pattern | null>
  | Labelled<'contour', Contour>;

export type Settings = Readonly<Record<string, Setting>>;

type ValueOf<One extends Setting> = One extends { choices: readonly (infer Choice)[] }
  ? Choice
  : One['type'] extends NumberSetting['type']
    ? number
    : Extract<Setting, { type: One['type'] }>['default'];

export type ValuesOf<All extends Settings> = { readonly [Name in keyof All]: ValueOf<All[Name]> };

export interface EffectContext {
  /** The layer's alpha, with a margin as wide as the effects reach. */
  readonly shape: Field;
  /** What lengths must be multiplied by, in a preview. */
  readonly scale: number;
  /** Covers the shape's picture. A gradient spans the layer, and `beyond` more pixels all round. */
  paint(fill: Fill, beyond?: number): Picture;
  /** Covers the shape's picture too. */
  tile(pattern: Pattern): Picture;
}

/** Everything about one kind of layer effect. */
export interface EffectKind<All extends Settings = Settings> {
  readonly title: string;
  /** Whether a layer can have more than one, as in Photoshop. */
  readonly repeats: boolean;
  /** In the order of the panel. */
  readonly settings: All;
  /** How far beyond the layer it draws. */
  spill(values: ValuesOf<All>): number;
  /** How far beyond the layer it works, where that is further. */
  reach?(values: ValuesOf<All>): number;
  /** From the bottom up. */
  coats(values: ValuesOf<All>, context: EffectContext): Coat[];
}

export function defineEffect<const All extends Settings>(kind: EffectKind<All>): EffectKind<All> {
  return kind;
}

const MAX_CONTOUR_POINTS = 256;

const contourSchema = z
  .array(z.strictObject({ x: fractionSchema, y: fractionSchema, corner: z.boolean() }))
  .min(2)
  .max(MAX_CONTOUR_POINTS)
  .refine(
    (points) => points.every(({ x }, index) => x > (points[index - 1]?.x ?? -1)),
    'The points are out of order',
  );

export function settingSchema(setting: Setting): z.ZodType {
  if ('min' in setting) return z.number().min(setting.min).max(setting.max);
  if (setting.type === 'choice') return z.enum(setting.choices);
  return {
    switch: z.boolean(),
    blend: z.enum(LAYER_BLEND_MODES),
    color: cssColorSchema,
    gradient: gradientFillSchema,
    fill: fillSchema,
    pattern: patternSchema.nullable().default(null),
    contour: contourSchema,
  }[setting.type];
}
