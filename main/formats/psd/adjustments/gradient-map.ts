import type { GradientMapAdjustment } from 'ag-psd';
import { gradientMap } from '@shared/operations/color/gradient-map';
import { SRGB } from '@shared/pixels/color/color-space';
import { parseCssColor } from '@shared/pixels/color/css-color';
import { GRADIENT_METHODS, unreversed, type Ramp } from '@shared/pixels/color/fill';
import { formatGradient, MAX_GRADIENT_STOPS, parseGradient } from '@shared/pixels/color/gradient';
import type { Gradient } from '@shared/pixels/color/gradient';
import { rampColors, rampOf } from '@shared/pixels/color/ramp';
import { toPsdColor } from '../colors';
import { fromPsdGradient } from '../fills';
import { oneEdit, OTHER_WEIGHTS, type Counterpart } from './counterpart';

const SAMPLES = 24;

/** Plain stops that look the same when they are joined with straight lines. */
function sampled(ramp: Ramp): Gradient {
  const colorAt = rampColors(ramp, SRGB);
  const corners = ramp.colors.flatMap(({ position, midpoint }, index) => {
    const start = ramp.colors[index - 1]?.position ?? position;
    return [position, start + (position - start) * midpoint];
  });
  const fits = corners.length + SAMPLES < MAX_GRADIENT_STOPS;
  const count = fits ? SAMPLES : MAX_GRADIENT_STOPS - 1;
  const even = Array.from({ length: count + 1 }, (_, index) => index / count);
  return [...new Set([...even, ...(fits ? corners : [])])]
    .sort((a, b) => a - b)
    .map((position) => ({ position, color: colorAt(position) }));
}

export const gradientMapLayer: Counterpart<GradientMapAdjustment> = {
  async read({ gradientType, colorStops = [], method = 'classic', ...given }, reading) {
    if (gradientType === 'noise') return undefined;
    // A map takes no notice of its opacity stops.
    const stored = { ...given, type: 'solid', name: '', colorStops } as const;
    const fill = await fromPsdGradient(
      { ...stored, opacityStops: [], interpolationMethod: method },
      reading,
    );
    if (!fill) return undefined;
    const ramp = unreversed(fill);
    const { colors, smoothness } = ramp;
    // The operation's stops have no midpoints.
    const isPlain =
      colors.length > 1 &&
      colors.length <= MAX_GRADIENT_STOPS &&
      colors.slice(1).every(({ midpoint }) => midpoint === 0.5);
    const stops = colors.map(({ position, color }) => ({
      position,
      color: parseCssColor(color) ?? ([0, 0, 0, 1] as const),
    }));
    return oneEdit(gradientMap, {
      photoshop: true,
      gradient: formatGradient(isPlain ? stops : sampled(ramp)),
      ...(isPlain ? { method: ramp.method, smoothness } : { smoothness: 0 }),
    });
  },
  write([only, ...others], { space }) {
    if (only?.op !== gradientMap.name || others.length > 0) return undefined;
    const { gradient, photoshop, method, smoothness } = only.values;
    const { colors, opacities } = rampOf(parseGradient(String(gradient)) ?? []);
    if (opacities.some(({ opacity }) => opacity < 1)) return undefined;
    const adjustment: GradientMapAdjustment = {
      type: 'gradient map',
      gradientType: 'solid',
      name: 'Custom',
      method: GRADIENT_METHODS.find((name) => photoshop && name === method) ?? 'classic',
      smoothness: photoshop ? Number(smoothness) : 0,
      colorStops: colors.map(({ position: location, midpoint, color }) => ({
        ...{ location, midpoint },
        color: toPsdColor(color, space),
      })),
      opacityStops: [0, 1].map((location) => ({ location, midpoint: 0.5, opacity: 1 })),
    };
    return photoshop ? { adjustment } : { adjustment, caveat: OTHER_WEIGHTS };
  },
};
