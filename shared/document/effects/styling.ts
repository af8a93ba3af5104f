import { z } from 'zod';
import { clamp, grow, type Rect } from '../../base/geometry/rect';
import { fractionSchema } from '../value-schemas';
import { EFFECT_NAMES, effectKind, effectSchema, type Effect, type EffectName } from './index';

/** Of one kind on one layer, as in Photoshop. */
const MAX_REPEATS = 10;

/** What Photoshop calls a layer style. It is drawn after the layer's steps, mask and transform. */
export interface Styling {
  /** Of those of one kind, the first is on top. */
  readonly effects: readonly Effect[];
  /** Switches all the effects on or off together. */
  readonly visible: boolean;
  /** Fades the layer's own pixels, and not its effects. */
  readonly fillOpacity: number;
  /** Whether overlays, satin and inner glow take on the layer's blend mode and fill opacity. */
  readonly groupsInterior: boolean;
}

export const NO_STYLING: Styling = {
  effects: [],
  visible: true,
  fillOpacity: 1,
  groupsInterior: false,
};

interface Styled {
  readonly styling?: Styling | undefined;
}

/** How many effects of a kind a layer may have. */
export function mostOf(name: EffectName): number {
  return effectKind(name).repeats ? MAX_REPEATS : 1;
}

export const stylingSchema: z.ZodType<Styling> = z.strictObject({
  effects: z
    .array(effectSchema)
    .refine(
      (effects) =>
        EFFECT_NAMES.every(
          (name) => effects.filter(({ kind }) => kind === name).length <= mostOf(name),
        ),
      'Too many effects of one kind',
    ),
  visible: z.boolean(),
  fillOpacity: fractionSchema,
  groupsInterior: z.boolean(),
});

/** Those that are on, from the bottom up. */
export function shownEffects({ styling }: Styled): Effect[] {
  const shown = styling?.visible ? styling.effects.filter(({ enabled }) => enabled) : [];
  return EFFECT_NAMES.flatMap((name) => shown.filter(({ kind }) => kind === name).reverse());
}

/** Whether its styling changes how it looks. */
export function isStyled(layer: Styled): boolean {
  return (layer.styling?.fillOpacity ?? 1) < 1 || shownEffects(layer).length > 0;
}

/** What a layer covers with its effects, given what it covers without. */
export function styledBounds(layer: Styled, bounds: Rect): Rect {
  const spills = shownEffects(layer).map((effect) => effectKind(effect.kind).spill(effect));
  return grow(bounds, Math.ceil(Math.max(0, ...spills)));
}

/** For a change in the size of the whole picture. */
export function scaledStyling(styling: Styling, factor: number): Styling {
  const effects = styling.effects.map((effect) => {
    const values: Readonly<Record<string, unknown>> = effect;
    const lengths = Object.entries(effectKind(effect.kind).settings).flatMap(([name, setting]) => {
      if (setting.type !== 'length') return [];
      const scaled = Math.round(Number(values[name]) * factor * 100) / 100;
      return [[name, clamp(scaled, setting.min, setting.max)] as const];
    });
    return { ...effect, ...Object.fromEntries(lengths) };
  });
  return { ...styling, effects };
}
