import { z } from 'zod';
import { EASINGS } from '../operations/declaring/keyframes';
import type { ColorSpace } from '../pixels/color/color-space';
import { parseCssColor } from '../pixels/color/css-color';
import { GRADIENT_METHODS, GRADIENT_STYLES, MAX_RAMP_STOPS } from '../pixels/color/fill';
import { MAX_GRADIENT_SCALE, MIN_GRADIENT_SCALE } from '../pixels/color/fill';
import type { Fill, GradientFill, RampStop } from '../pixels/color/fill';
import { MAX_PATTERN_SCALE, MIN_PATTERN_SCALE, type Pattern } from '../pixels/color/pattern';
import type { Rect } from '../base/geometry/rect';
import { MAX_SIDE } from '../pixels/pixels';
import type { Values } from '../operations/declaring/parameters';

export const idSchema = z.string().min(1).max(200);
export const nameSchema = z.string().max(4096);
export const cssColorSchema = nameSchema.refine(
  (color) => parseCssColor(color) !== undefined,
  'Not a colour',
);
const side = z.int().min(1).max(MAX_SIDE);

export const assetReferenceSchema = z.string().regex(/^asset:[0-9a-f]{64}(@72dpi)?$/);
export const sampleFormatSchema = z.enum(['u8', 'u16', 'f32']);
export const pointSchema = z.strictObject({ x: z.int(), y: z.int() });
export const sizeSchema = z.object({ width: side, height: side });
export const rectSchema: z.ZodType<Rect> = sizeSchema.extend(pointSchema.shape);

const number = z.number();
export const fractionSchema = number.min(0).max(1);
const vector = z.tuple([number, number, number]).readonly();
export const matrixSchema = z.tuple([vector, vector, vector]).readonly();
const curve = z.array(number).min(2).max(65_536).readonly();

export const colorSpaceSchema: z.ZodType<ColorSpace> = z.strictObject({
  id: idSchema,
  name: nameSchema,
  transfer: z.discriminatedUnion('kind', [
    z.strictObject({
      kind: z.literal('parametric'),
      ...{ g: number, a: number, b: number, c: number, d: number, e: number, f: number },
    }),
    z.strictObject({ kind: z.literal('sampled'), channels: z.tuple([curve, curve, curve]) }),
  ]),
  toXyz: matrixSchema,
});

const rampStop = z.strictObject({ position: fractionSchema, midpoint: fractionSchema });

function stopsSchema<Stop extends RampStop>(stop: z.ZodType<Stop>): z.ZodType<readonly Stop[]> {
  const inOrder = (stops: readonly Stop[]): boolean =>
    stops.every(({ position }, index) => position >= (stops[index - 1]?.position ?? 0));
  return z.array(stop).min(1).max(MAX_RAMP_STOPS).refine(inOrder, 'The stops are out of order');
}

export const gradientFillSchema: z.ZodType<GradientFill> = z.strictObject({
  colors: stopsSchema(rampStop.extend({ color: cssColorSchema })),
  opacities: stopsSchema(rampStop.extend({ opacity: fractionSchema })),
  smoothness: fractionSchema,
  method: z.enum(GRADIENT_METHODS),
  reverse: z.boolean(),
  style: z.enum(GRADIENT_STYLES),
  angle: number,
  scale: number.min(MIN_GRADIENT_SCALE).max(MAX_GRADIENT_SCALE),
  offset: z.strictObject({ x: number, y: number }),
});

export const fillSchema: z.ZodType<Fill> = z.union([cssColorSchema, gradientFillSchema]);

export const patternSchema: z.ZodType<Pattern> = z.strictObject({
  source: assetReferenceSchema,
  name: nameSchema,
  scale: number.min(MIN_PATTERN_SCALE).max(MAX_PATTERN_SCALE),
  angle: number,
  offset: z.strictObject({ x: number, y: number }),
});

const keyframe = z.strictObject({
  frame: z.int().min(0),
  value: number,
  easing: z.enum(EASINGS).optional(),
});

/** The shape only: the planner checks each value against its operation's declaration. */
const valuesSchema: z.ZodType<Values> = z.record(
  idSchema,
  z.union([
    number,
    z.string().max(1_000_000),
    z.boolean(),
    z.strictObject({ from: number, to: number }),
    z.strictObject({ keyframes: z.array(keyframe).min(1).max(10_000) }),
  ]),
);

export const editSchema = z.object({ op: idSchema, values: valuesSchema });
