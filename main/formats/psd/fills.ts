import type {
  EffectNoiseGradient,
  EffectSolidGradient,
  ExtraGradientInfo,
  VectorContent,
} from 'ag-psd';
import type { Layer as PsdLayer } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { MAX_GRADIENT_SCALE, MAX_RAMP_STOPS, MIN_GRADIENT_SCALE } from '@shared/pixels/color/fill';
import {
  GRADIENT_STYLES,
  type Fill,
  type GradientFill,
  type RampStop,
} from '@shared/pixels/color/fill';
import { fromPsdColor, toPsdColor, type Palette } from './colors';

export type PsdGradient = (EffectSolidGradient | EffectNoiseGradient) & ExtraGradientInfo;

interface PsdStop {
  readonly location: number;
  readonly midpoint: number;
}

function inOrder<Stop extends PsdStop>(stops: readonly Stop[]): Stop[] {
  return stops.toSorted((a, b) => a.location - b.location).slice(0, MAX_RAMP_STOPS);
}

function placeOf({ location, midpoint }: PsdStop): RampStop {
  return { position: clamp(location || 0, 0, 1), midpoint: clamp(midpoint || 0.5, 0, 1) };
}

/** Undefined for a noise gradient, whose colours only Photoshop can work out. */
export async function fromPsdGradient(
  given: PsdGradient | undefined,
  palette: Palette,
): Promise<GradientFill | undefined> {
  if (given?.type !== 'solid' || given.colorStops.length === 0) return undefined;
  const { interpolationMethod: method = 'classic', offset, opacityStops } = given;
  const solid = [{ location: 0, midpoint: 0.5, opacity: 1 }];
  return {
    colors: await Promise.all(
      inOrder(given.colorStops).map(async (stop) => ({
        ...placeOf(stop),
        color: await fromPsdColor(stop.color, palette),
      })),
    ),
    opacities: inOrder(opacityStops.length > 0 ? opacityStops : solid).map((stop) => ({
      ...placeOf(stop),
      opacity: clamp(stop.opacity, 0, 1),
    })),
    smoothness: clamp(Number.isFinite(given.smoothness) ? Number(given.smoothness) : 1, 0, 1),
    method: method === 'smooth' ? 'perceptual' : method,
    reverse: given.reverse ?? false,
    style: GRADIENT_STYLES.find((style) => style === given.style) ?? 'linear',
    angle: given.angle ?? 0,
    scale: clamp(given.scale ?? 1, MIN_GRADIENT_SCALE, MAX_GRADIENT_SCALE),
    offset: { x: offset?.x ?? 0, y: offset?.y ?? 0 },
  };
}

export function toPsdGradient(
  fill: GradientFill,
  space: ColorSpace,
): EffectSolidGradient & ExtraGradientInfo {
  const { smoothness, reverse, style, angle, scale, offset } = fill;
  return {
    type: 'solid',
    name: 'Custom',
    colorStops: fill.colors.map(({ position: location, midpoint, color }) => ({
      location,
      midpoint,
      color: toPsdColor(color, space),
    })),
    opacityStops: fill.opacities.map(({ position: location, midpoint, opacity }) => ({
      location,
      midpoint,
      opacity,
    })),
    interpolationMethod: fill.method,
    align: true,
    ...{ smoothness, reverse, style, angle, scale, offset },
  };
}

/** Whether it is a fill layer of a kind that Lozenge has, and no shape. */
export function isPlainFill({ vectorFill, vectorMask }: PsdLayer): boolean {
  return !vectorMask && (vectorFill?.type === 'color' || vectorFill?.type === 'solid');
}

/** Whether it is a pattern fill layer, and no shape. Photoshop's own pixels are better for one that it resampled. */
export function isPlainPattern({ vectorFill, vectorMask, left = 0, right = 0 }: PsdLayer): boolean {
  if (vectorMask || vectorFill?.type !== 'pattern') return false;
  return right <= left || ((vectorFill.scale ?? 1) === 1 && !vectorFill.angle);
}

/** What a fill layer or a shape is filled with. Undefined for a pattern or a noise gradient. */
export async function fromPsdFill(
  given: VectorContent,
  palette: Palette,
): Promise<Fill | undefined> {
  if (given.type === 'color') return fromPsdColor(given.color, palette);
  return given.type === 'pattern' ? undefined : fromPsdGradient(given, palette);
}

export function toPsdFill(fill: Fill, space: ColorSpace, over: 'layer' | 'canvas'): VectorContent {
  return typeof fill === 'string'
    ? { type: 'color', color: toPsdColor(fill, space) }
    : { ...toPsdGradient(fill, space), align: over === 'layer' };
}
