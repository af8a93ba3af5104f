import { clamp } from '../../base/geometry/rect';
import type { Point } from '../../base/geometry/rect';
import { opaqueHex, parseCssColor } from './css-color';

export const GRADIENT_STYLES = ['linear', 'radial', 'angle', 'reflected', 'diamond'] as const;
/** What colours mix in: their encoded values, Oklab, or linear light. */
export const GRADIENT_METHODS = ['classic', 'perceptual', 'linear'] as const;
export const MAX_RAMP_STOPS = 256;
export const [MIN_GRADIENT_SCALE, MAX_GRADIENT_SCALE] = [0.01, 100];

export interface RampStop {
  /** From 0 to 1. */
  readonly position: number;
  /** How far from the stop before to this one their even mix lies, from 0 to 1. */
  readonly midpoint: number;
}

export interface ColorStop extends RampStop {
  /** In CSS syntax. Its alpha is not used. */
  readonly color: string;
}

export interface OpacityStop extends RampStop {
  readonly opacity: number;
}

/** The colours of a gradient, as Photoshop has them. Each list has a stop or more, from left to right. */
export interface Ramp {
  readonly colors: readonly ColorStop[];
  readonly opacities: readonly OpacityStop[];
  /** From 0, straight lines between the stops, to 1, a curve through them. */
  readonly smoothness: number;
  readonly method: (typeof GRADIENT_METHODS)[number];
  readonly reverse: boolean;
}

/** A ramp laid over a box, so that it follows whatever it fills. */
export interface GradientFill extends Ramp {
  readonly style: (typeof GRADIENT_STYLES)[number];
  /** Degrees anticlockwise. At 0 it runs to the right, and at 90 upward. */
  readonly angle: number;
  /** At 1 it spans the box along a line through the middle. */
  readonly scale: number;
  /** Of its middle from the box's, as shares of the box's sides. */
  readonly offset: Point;
}

/** A CSS colour, or a gradient. */
export type Fill = string | GradientFill;

/** Evenly through CSS colours, from the bottom up. */
export function gradientThrough(...colors: readonly [string, string, ...string[]]): GradientFill {
  const stops = colors.map((text, index) => ({
    place: { position: index / (colors.length - 1), midpoint: 0.5 },
    color: parseCssColor(text) ?? ([0, 0, 0, 1] as const),
  }));
  return {
    colors: stops.map(({ place, color }) => ({ ...place, color: opaqueHex(color) })),
    opacities: stops.map(({ place, color }) => ({ ...place, opacity: color[3] })),
    smoothness: 1,
    method: 'classic',
    reverse: false,
    style: 'linear',
    angle: 90,
    scale: 1,
    offset: { x: 0, y: 0 },
  };
}

/** The stop stays between its neighbours. */
export function moveRampStop<Stop extends RampStop>(
  stops: readonly Stop[],
  index: number,
  to: number,
): Stop[] {
  const position = clamp(to, stops[index - 1]?.position ?? 0, stops[index + 1]?.position ?? 1);
  return stops.map((stop, at) => (at === index ? { ...stop, position } : stop));
}

export function addRampStop<Stop extends RampStop>(
  stops: readonly Stop[],
  stop: Stop,
): readonly Stop[] {
  if (stops.length >= MAX_RAMP_STOPS) return stops;
  return [...stops, stop].sort((a, b) => a.position - b.position);
}

/** The same look with `reverse` off. */
export function unreversed(fill: GradientFill): GradientFill {
  if (!fill.reverse) return fill;
  const mirrored = <Stop extends RampStop>(stops: readonly Stop[]): Stop[] =>
    stops
      .map((stop, index) => ({
        ...stop,
        position: 1 - stop.position,
        midpoint: 1 - (stops[index + 1]?.midpoint ?? 0.5),
      }))
      .reverse();
  return {
    ...fill,
    reverse: false,
    colors: mirrored(fill.colors),
    opacities: mirrored(fill.opacities),
  };
}
