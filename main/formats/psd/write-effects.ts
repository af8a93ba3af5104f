import type { BevelStyle, BevelTechnique, EffectContour, Layer as PsdLayer } from 'ag-psd';
import type { LayerEffectShadow, LayerEffectsInfo, LayerEffectsOuterGlow } from 'ag-psd';
import type { Point } from '@shared/base/geometry/rect';
import type { EffectName, EffectOf } from '@shared/document/effects';
import type { Styling } from '@shared/document/effects/styling';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { isStraight, type Contour } from '@shared/pixels/color/contour';
import { parseCssColor } from '@shared/pixels/color/css-color';
import { unreversed, type Fill } from '@shared/pixels/color/fill';
import { toPsdBlend } from './blend-modes';
import { writeBlending } from './blending';
import { toPsdColor } from './colors';
import { toPsdGradient } from './fills';
import { toPsdPattern } from './patterns';
import { pixels } from './units';

function contourOf(contour: Contour): EffectContour {
  return {
    name: isStraight(contour) ? 'Linear' : 'Custom',
    curve: contour.map(({ x, y, corner }) => ({ x: x * 255, y: y * 255, curved: !corner })),
  };
}

/** The format's colours have no alpha, so that goes into the opacity. */
function opacityWith(fill: Fill, opacity: number): number {
  return typeof fill === 'string' ? opacity * (parseCssColor(fill)?.[3] ?? 1) : opacity;
}

type Washing = Pick<EffectOf<'stroke'>, 'blend' | 'opacity'>;

function wash({ blend, opacity }: Washing, fill: Fill, space: ColorSpace): LayerEffectShadow {
  return {
    blendMode: toPsdBlend(blend),
    opacity: opacityWith(fill, opacity),
    ...(typeof fill === 'string' && { color: toPsdColor(fill, space) }),
  };
}

function cast(
  effect: EffectOf<'drop-shadow'> | EffectOf<'inner-shadow'> | EffectOf<'satin'>,
  space: ColorSpace,
): LayerEffectShadow {
  return {
    ...wash(effect, effect.color, space),
    angle: effect.angle,
    distance: pixels(effect.distance),
    size: pixels(effect.size),
    contour: contourOf(effect.contour),
    antialiased: false,
  };
}

function glow(
  effect: EffectOf<'outer-glow'> | EffectOf<'inner-glow'>,
  solid: number,
  space: ColorSpace,
): LayerEffectsOuterGlow {
  const { fill, technique, range, noise } = effect;
  // A glow's gradient cannot be reversed, so its stops are.
  const ramp = typeof fill === 'string' ? undefined : toPsdGradient(unreversed(fill), space);
  return {
    ...wash(effect, fill, space),
    ...(ramp && { gradient: ramp, interpolationMethod: ramp.interpolationMethod ?? 'classic' }),
    choke: pixels(solid * 100),
    size: pixels(effect.size),
    contour: contourOf(effect.contour),
    ...{ technique, range, noise, jitter: 0, antialiased: false },
  };
}

function effectsOf(
  { effects, visible }: Styling,
  space: ColorSpace,
  canvas: Point,
): LayerEffectsInfo {
  const each = <Name extends EffectName, Written>(
    name: Name,
    write: (effect: EffectOf<Name>) => Written,
  ): Written[] =>
    effects
      .filter(({ kind }) => kind === name)
      .map((effect) => ({
        enabled: effect.enabled,
        present: true,
        showInDialog: true,
        ...write(effect as unknown as EffectOf<Name>),
      }));
  const [outerGlow] = each('outer-glow', (effect) => glow(effect, effect.spread, space));
  const [innerGlow] = each('inner-glow', (effect) => ({
    ...glow(effect, effect.choke, space),
    source: effect.source,
  }));
  const [patternOverlay] = each('pattern-overlay', ({ pattern, ...effect }) => {
    if (!pattern) return { present: false };
    const { name, id, linked: align = false, ...placing } = toPsdPattern(pattern, canvas);
    return {
      blendMode: toPsdBlend(effect.blend),
      opacity: effect.opacity,
      pattern: { name, id },
      align,
      ...placing,
    };
  });
  const [satin] = each('satin', (effect) => ({ ...cast(effect, space), invert: effect.invert }));
  const [bevel] = each('bevel', (effect) => ({
    style: effect.style.replace('-', ' ') as BevelStyle,
    technique: effect.technique.replace('-', ' ') as BevelTechnique,
    strength: effect.depth,
    direction: effect.direction,
    size: pixels(effect.size),
    soften: pixels(effect.soften),
    useGlobalLight: false,
    angle: effect.angle,
    altitude: effect.altitude,
    contour: contourOf(effect.contour),
    highlightColor: toPsdColor(effect.highlightColor, space),
    highlightBlendMode: toPsdBlend(effect.highlightBlend),
    highlightOpacity: opacityWith(effect.highlightColor, effect.highlightOpacity),
    shadowColor: toPsdColor(effect.shadowColor, space),
    shadowBlendMode: toPsdBlend(effect.shadowBlend),
    shadowOpacity: opacityWith(effect.shadowColor, effect.shadowOpacity),
    ...{ antialiasGloss: false, useShape: false, useTexture: false },
  }));
  return {
    disabled: !visible,
    dropShadow: each('drop-shadow', (effect) => ({
      ...cast(effect, space),
      useGlobalLight: false,
      choke: pixels(effect.spread * 100),
      noise: effect.noise,
      layerConceals: effect.knockedOut,
    })),
    innerShadow: each('inner-shadow', (effect) => ({
      ...cast(effect, space),
      useGlobalLight: false,
      choke: pixels(effect.choke * 100),
      noise: effect.noise,
    })),
    solidFill: each('color-overlay', (effect) => wash(effect, effect.color, space)),
    gradientOverlay: each('gradient-overlay', (effect) => {
      const {
        style: type,
        method: interpolationMethod,
        angle,
        scale,
        offset,
        reverse,
      } = effect.gradient;
      return {
        ...wash(effect, effect.gradient, space),
        gradient: toPsdGradient(effect.gradient, space),
        ...{ type, interpolationMethod, angle, scale, offset, reverse, align: true, dither: false },
      };
    }),
    stroke: each('stroke', ({ fill, pattern, position, size, overprint, ...effect }) => ({
      ...wash(effect, fill, space),
      ...(typeof fill === 'string'
        ? { fillType: 'color' as const }
        : { fillType: 'gradient' as const, gradient: toPsdGradient(fill, space) }),
      ...(pattern && {
        fillType: 'pattern' as const,
        opacity: effect.opacity,
        pattern: toPsdPattern(pattern, canvas),
      }),
      ...{ position, size: pixels(size), overprint },
    })),
    ...(outerGlow && { outerGlow }),
    ...(innerGlow && { innerGlow }),
    ...(patternOverlay?.present && { patternOverlay }),
    ...(satin && { satin }),
    ...(bevel && { bevel }),
  };
}

export function writeStyling(styling: Styling, space: ColorSpace, canvas: Point): PsdLayer {
  return {
    ...writeBlending(styling),
    fillOpacity: styling.fillOpacity,
    blendInteriorElements: styling.groupsInterior,
    ...(styling.effects.length > 0 && { effects: effectsOf(styling, space, canvas) }),
  };
}
