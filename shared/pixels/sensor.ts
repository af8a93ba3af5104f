import type { Rect, Size } from '../base/geometry/rect';

export const RAW_LOOKS = ['standard', 'neutral'] as const;
export type RawLook = (typeof RAW_LOOKS)[number];

/** A value for each of a camera's colours. Most have three, and leave the last unused. */
export type PerColor = readonly [number, number, number, number];

/** The smallest block of sites that repeats, from the top left of the sensor's area, row by row. */
export interface SitePattern extends Size {
  readonly colors: readonly number[];
  /** What each reads in the dark. */
  readonly blacks: readonly number[];
}

/** Gains for red, green and blue at evenly spaced points, from edge to edge of the sensor's area. */
export interface Shading extends Size {
  readonly gains: readonly number[];
}

/** Where the picture is among the stored values. */
export interface SensorLayout {
  /** The sites that saw light. */
  readonly area: Rect;
  /** The part of the area that is shown. */
  readonly crop: Rect;
  /** As LibRaw counts: 4 swaps rows and columns, and then 2 mirrors the rows and 1 the columns. */
  readonly flip: number;
  /** A site's width over its height. */
  readonly aspect: number;
}

/** What turns a camera's readings into a picture. Plain data, so it can cross between processes. */
export interface Sensor extends SensorLayout {
  /** In pixels of four 16-bit values: four sites of a row, or with no pattern the colours of one. */
  readonly stored: Size;
  readonly pattern?: SitePattern | undefined;
  readonly colorCount: number;
  /** What a site reads when it is full. */
  readonly white: number;
  /** Gains that make white of the light that the camera was set for, and of daylight. */
  readonly asShot: PerColor;
  readonly daylight: PerColor;
  /** From balanced colours to linear sRGB. */
  readonly toRgb: readonly [PerColor, PerColor, PerColor];
  /** The stops by which the camera kept the exposure down, to spare the highlights. */
  readonly baseline: number;
  readonly shading?: Shading | undefined;
  /** What it is given unless a step says otherwise. */
  readonly look: RawLook;
}

/** The light that a photo was taken in. */
export interface LightSource {
  /** In kelvin. */
  readonly temperature: number;
  /** How much greener it is than a black body, in 3,000ths of CIE 1960's unit, as is usual. */
  readonly tint: number;
}

/** What is left out is as the camera had it, or as is usual. */
export interface RawSettings {
  readonly look?: RawLook | undefined;
  readonly temperature?: number | undefined;
  readonly tint?: number | undefined;
  readonly sharpening?: number | undefined;
  readonly correctsLens?: boolean | undefined;
}

export function perColor(value: (color: 0 | 1 | 2 | 3) => number): PerColor {
  return [value(0), value(1), value(2), value(3)];
}

/** Upright, with square pixels. */
export function developedSize({ crop, flip, aspect }: SensorLayout): Size {
  const width = Math.round(crop.width * Math.max(aspect, 1));
  const height = Math.round(crop.height / Math.min(aspect, 1));
  return flip & 4 ? { width: height, height: width } : { width, height };
}
