import { OKLab, sRGB, to } from 'colorjs.io/fn';
import { clamp } from '../../base/geometry/rect';
import type { ColorSpace } from './color-space';
import { colorInSpace, opaqueHex, parseCssColor, type Rgba } from './css-color';
import type { Ramp, RampStop } from './fill';
import type { Gradient } from './gradient';
import { toEncoded, toLinear, type Channel } from './transfer';

type Coordinates = readonly number[];

/** Straight lines between this many even samples stay within a level of the curve. */
const SAMPLES = 128;
/** Either side of a stop by this much, so that two stops in one place make a hard edge. */
const HAIR = 1e-6;

/** The values of the stops at a position, on a Catmull-Rom curve as far as `smoothness` says. */
function between(
  stops: readonly RampStop[],
  values: readonly Coordinates[],
  smoothness: number,
  position: number,
): Coordinates {
  const next = stops.findIndex((stop) => stop.position > position);
  const [start, end] = [stops[next - 1], stops[next]];
  if (!start || !end) return values.at(end ? 0 : -1) ?? [];
  const share = (position - start.position) / (end.position - start.position);
  const middle = clamp(end.midpoint, 0.01, 0.99);
  const t = share < middle ? share / middle / 2 : 1 - (1 - share) / (1 - middle) / 2;
  return (values[next - 1] ?? []).map((from, channel) => {
    const until = values[next]?.[channel] ?? from;
    const rise = until - from;
    const leaving = (until - (values[next - 2]?.[channel] ?? from)) / 2 - rise;
    const arriving = ((values[next + 1]?.[channel] ?? until) - from) / 2 - rise;
    return from + rise * t + smoothness * t * (1 - t) * (leaving * (1 - t) - arriving * t);
  });
}

interface Mixing {
  enter(color: Rgba): Coordinates;
  /** Gives values encoded in the picture's space. */
  leave(mixed: Coordinates): Coordinates;
}

function mixingFor({ method }: Ramp, space: ColorSpace): Mixing {
  const encoded = (color: Rgba): Coordinates => colorInSpace(color, space).slice(0, 3);
  const through = (curve: typeof toLinear, values: Coordinates): Coordinates =>
    values.map((value, channel) => curve(space.transfer, Math.max(value, 0), channel as Channel));
  if (method === 'classic') return { enter: encoded, leave: (mixed) => mixed };
  if (method === 'linear') {
    return {
      enter: (color) => through(toLinear, encoded(color)),
      leave: (mixed) => through(toEncoded, mixed),
    };
  }
  return {
    enter: ([red, green, blue]) =>
      to({ space: sRGB, coords: [red, green, blue], alpha: 1 }, OKLab).coords.map(Number),
    leave([lightness = 0, a = 0, b = 0]) {
      const [red, green, blue] = to(
        { space: OKLab, coords: [lightness, a, b], alpha: 1 },
        sRGB,
      ).coords;
      return encoded([red ?? 0, green ?? 0, blue ?? 0, 1]);
    },
  };
}

/** The same stops, joined with straight lines. */
export function rampOf(gradient: Gradient): Ramp {
  const stops = gradient.map(({ position, color }) => ({
    color,
    place: { position, midpoint: 0.5 },
  }));
  return {
    colors: stops.map(({ place, color }) => ({ ...place, color: opaqueHex(color) })),
    opacities: stops.map(({ place, color }) => ({ ...place, opacity: color[3] })),
    ...{ smoothness: 0, method: 'classic', reverse: false },
  };
}

/** Gives the colour at a position, encoded in `space`. It takes no notice of `reverse`. */
export function rampColors(ramp: Ramp, space: ColorSpace): (position: number) => Rgba {
  const { enter, leave } = mixingFor(ramp, space);
  const colors = ramp.colors.map(({ color }) => enter(parseCssColor(color) ?? [0, 0, 0, 1]));
  const opacities = ramp.opacities.map(({ opacity }) => [opacity]);
  return (position) => {
    const [red = 0, green = 0, blue = 0, alpha = 1] = [
      ...leave(between(ramp.colors, colors, ramp.smoothness, position)),
      ...between(ramp.opacities, opacities, ramp.smoothness, position),
    ].map((value) => clamp(value, 0, 1));
    return [red, green, blue, alpha];
  };
}

/** The ramp as plain stops that are close enough to join with straight lines, encoded in `space`. */
export function sampleRamp(ramp: Ramp, space: ColorSpace): Gradient {
  const corners = [ramp.colors, ramp.opacities].flatMap((stops: readonly RampStop[]) =>
    stops.flatMap(({ position, midpoint }, index) => {
      const start = stops[index - 1]?.position ?? position;
      return [Math.max(0, position - HAIR), position, start + (position - start) * midpoint];
    }),
  );
  const even = Array.from({ length: SAMPLES + 1 }, (_, index) => index / SAMPLES);
  const colorAt = rampColors(ramp, space);
  return [...new Set([...even, ...corners])]
    .map((at) => ({ position: ramp.reverse ? 1 - at : at, color: colorAt(at) }))
    .sort((a, b) => a.position - b.position);
}
