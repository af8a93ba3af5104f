import { z } from 'zod';
import { bevel } from './bevel';
import { settingSchema, type EffectKind, type ValuesOf } from './declaration';
import { innerGlow, outerGlow } from './glows';
import { colorOverlay, gradientOverlay, patternOverlay, satin } from './overlays';
import { dropShadow, innerShadow } from './shadows';
import { stroke } from './stroke';

/** In the order that they are drawn in, from the bottom up. */
const KINDS = {
  'drop-shadow': dropShadow,
  'outer-glow': outerGlow,
  'pattern-overlay': patternOverlay,
  'gradient-overlay': gradientOverlay,
  'color-overlay': colorOverlay,
  satin,
  'inner-glow': innerGlow,
  'inner-shadow': innerShadow,
  stroke,
  bevel,
};

export type EffectName = keyof typeof KINDS;

export type EffectOf<Name extends EffectName> = {
  readonly kind: Name;
  readonly enabled: boolean;
} & ValuesOf<(typeof KINDS)[Name]['settings']>;

export type Effect = { [Name in EffectName]: EffectOf<Name> }[EffectName];

export const EFFECT_NAMES = Object.keys(KINDS) as EffectName[];

export function effectKind(name: EffectName): EffectKind {
  return KINDS[name];
}

/** What is left out takes its default. */
export function createEffect<Name extends EffectName>(
  kind: Name,
  values: Partial<EffectOf<Name>> = {},
): EffectOf<Name> {
  const defaults = Object.entries(effectKind(kind).settings).map(([name, setting]) => [
    name,
    setting.default,
  ]);
  return { kind, enabled: true, ...Object.fromEntries(defaults), ...values } as EffectOf<Name>;
}

function schemaOf(kind: EffectName): z.ZodObject {
  const settings = Object.entries(effectKind(kind).settings).map(
    ([name, setting]) => [name, settingSchema(setting)] as const,
  );
  return z.strictObject({
    kind: z.literal(kind),
    enabled: z.boolean(),
    ...Object.fromEntries(settings),
  });
}

export const effectSchema = z.discriminatedUnion(
  'kind',
  EFFECT_NAMES.map(schemaOf) as [z.ZodObject],
) as unknown as z.ZodType<Effect>;
