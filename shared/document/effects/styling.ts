import { z } from 'zod';
import { clamp, grow, type Point, type Rect } from '../../base/geometry/rect';
import {
  COLOR_CHANNELS,
  hasLimits,
  RANGE_CHANNELS,
  RANGE_SUBJECTS,
} from '../../pixels/color/blend-limits';
import type { BlendLimits } from '../../pixels/color/blend-limits';
import { MAX_PATTERN_SCALE, MIN_PATTERN_SCALE, type Pattern } from '../../pixels/color/pattern';
import { fractionSchema } from '../value-schemas';
import { EFFECT_NAMES, effectKind, effectSchema, type Effect, type EffectName } from './index';

/** Of one kind on one layer, as in Photoshop. */
const MAX_REPEATS = 10;

export const KNOCKOUTS = ['shallow', 'deep'] as const;

/** What Photoshop calls a layer style. It is drawn after the layer's steps, mask and transform. */
export interface Styling extends BlendLimits {
  /** Of those of one kind, the first is on top. */
  readonly effects: readonly Effect[];
  /** Switches all the effects on or off together. */
  readonly visible: boolean;
  /** Fades the layer's own pixels, and not its effects. */
  readonly fillOpacity: number;
  /** Whether overlays, satin and inner glow take on the layer's blend mode and fill opacity. */
  readonly groupsInterior: boolean;
  /**
   * Within its outline, the layers below it are left out: those of its own group, or if it is deep,
   * those of every group that passes through too.
   */
  readonly knockout?: (typeof KNOCKOUTS)[number] | undefined;
  /** A knockout leaves the lowest layer that shows, as Photoshop's leaves the Background. */
  readonly sparesLowest?: true | undefined;
  /**
   * The layers that are clipped to it blend with the picture so far, and not with it alone. With
   * this an adjustment can be clipped to, and its mask then limits them.
   */
  readonly clipsApart?: true | undefined;
  /** Its effects follow its outline without the mask, which then hides them too. */
  readonly maskHidesEffects?: true | undefined;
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

const level = z.int().min(0).max(255);
const rangeSchema = z.strictObject({
  of: z.enum(RANGE_SUBJECTS),
  channel: z.enum(RANGE_CHANNELS),
  edges: z
    .tuple([level, level, level, level])
    .refine(([a, b, c, d]) => a <= b && c <= d, 'The edges are out of order'),
});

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
  blendIf: z.array(rangeSchema).min(1).max(8).optional(),
  skips: z.array(z.enum(COLOR_CHANNELS)).min(1).max(3).optional(),
  knockout: z.enum(KNOCKOUTS).optional(),
  sparesLowest: z.literal(true).optional(),
  clipsApart: z.literal(true).optional(),
  maskHidesEffects: z.literal(true).optional(),
});

/** Those that are on, from the bottom up. */
export function shownEffects({ styling }: Styled): Effect[] {
  const shown = styling?.visible ? styling.effects.filter(({ enabled }) => enabled) : [];
  return EFFECT_NAMES.flatMap((name) => shown.filter(({ kind }) => kind === name).reverse());
}

/** Whether its styling changes how it looks. */
export function isStyled(layer: Styled): boolean {
  const { styling = NO_STYLING } = layer;
  const blendsOddly = styling.knockout !== undefined || hasLimits(styling);
  return styling.fillOpacity < 1 || blendsOddly || shownEffects(layer).length > 0;
}

/** Whether or not their effects are on. */
export function patternsOf({ styling }: Styled): Pattern[] {
  return (styling?.effects ?? []).flatMap(
    (effect) => ('pattern' in effect && effect.pattern) || [],
  );
}

function mapPatterns(styling: Styling, change: (pattern: Pattern) => Partial<Pattern>): Styling {
  const effects = styling.effects.map((effect) =>
    'pattern' in effect && effect.pattern
      ? { ...effect, pattern: { ...effect.pattern, ...change(effect.pattern) } }
      : effect,
  );
  return { ...styling, effects };
}

/** Its patterns stay where they are when they count from another point. */
export function rebasedStyling(styling: Styling, from: Point, to: Point): Styling {
  return mapPatterns(styling, ({ offset: { x, y } }) => ({
    offset: { x: x + from.x - to.x, y: y + from.y - to.y },
  }));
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
  return mapPatterns({ ...styling, effects }, ({ scale, offset: { x, y } }) => ({
    scale: clamp(scale * factor, MIN_PATTERN_SCALE, MAX_PATTERN_SCALE),
    offset: { x: x * factor, y: y * factor },
  }));
}
