import type { EffectContour, Layer as PsdLayer, LayerEffectBevel, LayerEffectShadow } from 'ag-psd';
import type { LayerEffectsInfo, LayerEffectsOuterGlow, LayerEffectStroke } from 'ag-psd';
import { clamp, type Rect } from '@shared/base/geometry/rect';
import { createEffect, EFFECT_NAMES, effectKind } from '@shared/document/effects';
import type { Effect, EffectName, EffectOf } from '@shared/document/effects';
import { settingSchema } from '@shared/document/effects/declaration';
import { mostOf, type Styling } from '@shared/document/effects/styling';
import { movedToBox } from '@shared/imaging/plans/filling';
import type { ColorModel } from '@shared/pixels/color/color-space';
import type { Contour } from '@shared/pixels/color/contour';
import { gradientThrough, type GradientFill } from '@shared/pixels/color/fill';
import { fromPsdBlend } from './blend-modes';
import { readBlending, type Nesting } from './blending';
import { fromPsdColor, type Palette } from './colors';
import { fromPsdGradient, type PsdGradient } from './fills';
import type { PatternReader } from './patterns';

/** What the effects of a file's layers share. */
export interface EffectSetting extends Palette {
  readonly canvas: Rect;
  readonly model: ColorModel;
  readonly pattern: PatternReader;
  readonly nesting: ReadonlyMap<PsdLayer, Nesting>;
  readonly globalAngle?: number | undefined;
  readonly globalAltitude?: number | undefined;
}

/** A value that is left out takes its default. */
type Reading<Name extends EffectName> = {
  [Key in keyof EffectOf<Name>]?: EffectOf<Name>[Key] | undefined;
};

interface Switched {
  readonly enabled?: boolean;
  readonly present?: boolean;
}

function contourOf(given: EffectContour | undefined): Contour | undefined {
  return given?.curve.map(({ x, y, curved }) => ({
    x: clamp(x / 255, 0, 1),
    y: clamp(y / 255, 0, 1),
    corner: curved === false,
  }));
}

/** Numbers are brought within their limits, and anything else that is not valid takes its default. */
function effectOf(
  name: EffectName,
  read: Readonly<Record<string, unknown>>,
  enabled: boolean,
): Effect {
  const values = Object.entries(effectKind(name).settings).flatMap(([key, setting]) => {
    const given = read[key];
    const value =
      'min' in setting && typeof given === 'number'
        ? clamp(given, setting.min, setting.max)
        : given;
    return settingSchema(setting).safeParse(value).success ? [[key, value] as const] : [];
  });
  return createEffect(name, { ...Object.fromEntries(values), enabled }) as Effect;
}

class EffectReader {
  /** The gradients that stand in for what Lozenge cannot draw, and a pattern that is missing. */
  readonly standIns = new Set<unknown>([null]);

  constructor(
    private readonly setting: EffectSetting,
    private readonly layer: PsdLayer,
    private readonly bounds: Rect | undefined,
  ) {}

  /** By our name for each kind: the file's effects, and how to read one. */
  kinds(given: LayerEffectsInfo): { [Name in EffectName]: [Switched, Promise<Reading<Name>>][] } {
    const each = <Given extends Switched, Result>(
      effects: Given | Given[] | undefined,
      read: (effect: Given) => Promise<Result>,
    ): [Switched, Promise<Result>][] =>
      ([effects ?? []].flat() as Given[])
        // Photoshop stores every effect that its dialog lists, used or not.
        .filter(({ enabled, present }) => enabled || present)
        .map((effect) => [effect, read(effect)]);
    return {
      'drop-shadow': each(given.dropShadow, async (shadow) => ({
        ...(await this.#shadow(shadow)),
        spread: (shadow.choke?.value ?? 0) / 100,
        knockedOut: shadow.layerConceals,
      })),
      'inner-shadow': each(given.innerShadow, async (shadow) => ({
        ...(await this.#shadow(shadow)),
        choke: (shadow.choke?.value ?? 0) / 100,
      })),
      'outer-glow': each(given.outerGlow, async (glow) => ({
        ...(await this.#glow(glow)),
        spread: (glow.choke?.value ?? 0) / 100,
      })),
      'inner-glow': each(given.innerGlow, async (glow) => ({
        ...(await this.#glow(glow)),
        choke: (glow.choke?.value ?? 0) / 100,
        source: glow.source,
      })),
      'color-overlay': each(given.solidFill, async ({ color, blendMode, opacity }) => ({
        color: await fromPsdColor(color, this.setting),
        blend: fromPsdBlend(blendMode),
        opacity,
      })),
      'pattern-overlay': each(given.patternOverlay, async ({ pattern, ...rest }) => ({
        pattern:
          (pattern && (await this.setting.pattern({ ...rest, ...pattern }, this.layer))) ?? null,
        blend: fromPsdBlend(rest.blendMode),
        opacity: rest.opacity,
      })),
      'gradient-overlay': each(given.gradientOverlay, async ({ gradient, type, ...rest }) => ({
        gradient: await this.#gradient(
          gradient && { ...rest, style: type ?? 'linear', ...gradient },
        ),
        blend: fromPsdBlend(rest.blendMode),
        opacity: rest.opacity,
      })),
      satin: each(given.satin, async (satin) => ({
        ...(await this.#shadow(satin)),
        invert: satin.invert,
      })),
      stroke: each(given.stroke, (stroke) => this.#stroke(stroke)),
      bevel: each(given.bevel, (bevel) => this.#bevel(bevel)),
    };
  }

  async #gradient(given: PsdGradient | undefined): Promise<GradientFill> {
    const fill = await fromPsdGradient(given, this.setting);
    if (!fill) {
      const grey = gradientThrough('gray', 'gray');
      this.standIns.add(grey);
      return grey;
    }
    const overCanvas = given?.align === false && this.bounds;
    return overCanvas ? movedToBox(fill, this.setting.canvas, overCanvas) : fill;
  }

  #angle({ useGlobalLight, angle }: LayerEffectShadow): number | undefined {
    return useGlobalLight ? (this.setting.globalAngle ?? angle) : angle;
  }

  async #shadow(
    given: LayerEffectShadow & { noise?: number },
  ): Promise<Omit<Reading<'inner-shadow'>, 'kind'>> {
    return {
      color: await fromPsdColor(given.color, this.setting),
      blend: fromPsdBlend(given.blendMode),
      opacity: given.opacity,
      angle: this.#angle(given),
      distance: given.distance?.value,
      size: given.size?.value,
      contour: contourOf(given.contour),
      noise: given.noise,
    };
  }

  async #glow(given: LayerEffectsOuterGlow): Promise<Omit<Reading<'outer-glow'>, 'kind'>> {
    const {
      gradient,
      color,
      interpolationMethod = 'classic',
      opacity,
      technique,
      range,
      noise,
    } = given;
    return {
      fill: await (gradient && !color
        ? this.#gradient({ ...gradient, interpolationMethod })
        : fromPsdColor(color, this.setting)),
      blend: fromPsdBlend(given.blendMode),
      size: given.size?.value,
      contour: contourOf(given.contour),
      ...{ opacity, technique, range, noise },
    };
  }

  async #stroke(given: LayerEffectStroke): Promise<Reading<'stroke'>> {
    const { fillType = 'color', position, opacity, overprint } = given;
    const pattern =
      fillType === 'pattern'
        ? given.pattern && (await this.setting.pattern(given.pattern, this.layer))
        : undefined;
    return {
      pattern,
      fill: await (fillType === 'color' || pattern
        ? fromPsdColor(given.color, this.setting)
        : this.#gradient(fillType === 'gradient' ? given.gradient : undefined)),
      size: given.size?.value,
      blend: fromPsdBlend(given.blendMode),
      ...{ position, opacity, overprint },
    };
  }

  async #bevel(given: LayerEffectBevel): Promise<Reading<'bevel'>> {
    const { style, technique, altitude, direction, highlightOpacity, shadowOpacity } = given;
    return {
      style: style === 'stroke emboss' ? 'emboss' : (style?.replace(' ', '-') as never),
      technique: technique?.replace(' ', '-') as never,
      depth: given.strength,
      size: given.size?.value,
      soften: given.soften?.value,
      angle: this.#angle(given),
      altitude: given.useGlobalLight ? (this.setting.globalAltitude ?? altitude) : altitude,
      contour: contourOf(given.contour),
      highlightColor: await fromPsdColor(given.highlightColor, this.setting),
      highlightBlend: fromPsdBlend(given.highlightBlendMode),
      shadowColor: await fromPsdColor(given.shadowColor, this.setting),
      shadowBlend: fromPsdBlend(given.shadowBlendMode),
      ...{ direction, highlightOpacity, shadowOpacity },
    };
  }
}

/** `whole` is false if something that shows in Photoshop has been left out. */
export async function readStyling(
  layer: PsdLayer,
  bounds: Rect | undefined,
  setting: EffectSetting,
): Promise<{ styling: Styling | undefined; whole: boolean }> {
  const { effects: given = {}, fillOpacity = 1 } = layer;
  const { bevel, disabled } = given;
  const isOrnate = bevel?.useTexture || bevel?.useShape || bevel?.style === 'stroke emboss';
  let whole = !(bevel?.enabled && isOrnate);
  const reader = new EffectReader(setting, layer, bounds);
  const kinds = reader.kinds(layer.adjustment ? {} : given);
  const effects: Effect[] = [];
  for (const name of EFFECT_NAMES) {
    for (const [{ enabled = false }, reading] of kinds[name].slice(0, mostOf(name))) {
      const read = await reading;
      if (enabled && Object.values(read).some((value) => reader.standIns.has(value))) whole = false;
      effects.push(effectOf(name, read, enabled));
    }
  }
  const blending = { ...readBlending(layer, setting.model), ...setting.nesting.get(layer) };
  const styling = {
    ...blending,
    effects,
    visible: !disabled,
    fillOpacity: clamp(fillOpacity, 0, 1),
    groupsInterior: layer.blendInteriorElements === true,
  };
  return {
    styling:
      effects.length > 0 || fillOpacity < 1 || Object.keys(blending).length > 0
        ? styling
        : undefined,
    whole: whole || disabled === true,
  };
}
