import { invert, transform } from '../../base/geometry/matrix';
import type { Matrix3, Vector3 } from '../../base/geometry/matrix';
import { xyzOfWhite } from '../../pixels/color/chromaticity';
import { perColor, type LightSource, type PerColor, type Sensor } from '../../pixels/sensor';

export const TEMPERATURES = [2000, 25_000] as const;
export const MAX_TINT = 150;
const TINTS_PER_UNIT = 3000;
/** No colour is amplified more than this many times as much as another. */
const MAX_GAIN = 32;

/** Linear sRGB to XYZ, with its own white and not adapted to another. */
const RGB_TO_XYZ: Matrix3 = [
  [0.4124, 0.3576, 0.1805],
  [0.2126, 0.7152, 0.0722],
  [0.0193, 0.1192, 0.9505],
];

/** A black body's u and v, by Krystek's fit, and the direction from there towards green. */
function locusAt(temperature: number): { u: number; v: number; greener: [number, number] } {
  const at = (t: number): [number, number] => [
    (0.860117757 + t * (1.54118254e-4 + t * 1.28641212e-7)) /
      (1 + t * (8.42420235e-4 + t * 7.08145163e-7)),
    (0.317398726 + t * (4.22806245e-5 + t * 4.20481691e-8)) /
      (1 + t * (-2.89741816e-5 + t * 1.61456053e-7)),
  ];
  const [[u, v], [nextU, nextV]] = [at(temperature), at(temperature + 1)];
  const length = Math.hypot(nextU - u, nextV - v);
  return { u, v, greener: [(nextV - v) / length, (u - nextU) / length] };
}

/** With the least gain 1, so that a full site is never less than white. */
export function fromOne(gains: PerColor, colorCount: number): PerColor {
  const least = Math.min(...gains.slice(0, colorCount));
  return perColor((color) => (color < colorCount ? Math.min(gains[color] / least, MAX_GAIN) : 0));
}

/** The gains that make this light white. */
export function gainsFor({ toRgb, daylight, colorCount }: Sensor, light: LightSource): PerColor {
  if (colorCount === 1) return [1, 0, 0, 0];
  const locus = locusAt(light.temperature);
  const u = locus.u + (locus.greener[0] * light.tint) / TINTS_PER_UNIT;
  const v = locus.v + (locus.greener[1] * light.tint) / TINTS_PER_UNIT;
  const divisor = 2 * u - 8 * v + 4;
  const rgb = transform(invert(RGB_TO_XYZ), xyzOfWhite([(3 * u) / divisor, (2 * v) / divisor]));
  // Through the matrix's pseudo-inverse, since a camera may have four colours.
  const [red, green, blue] = toRgb;
  const products = (row: PerColor): Vector3 => {
    const dot = (other: PerColor): number =>
      row.reduce((sum, a, at) => sum + a * (other[at] ?? 0), 0);
    return [dot(red), dot(green), dot(blue)];
  };
  const [a, b, c] = transform(invert([products(red), products(green), products(blue)]), rgb);
  const seen = perColor((color) => a * red[color] + b * green[color] + c * blue[color]);
  const gains = perColor((color) => daylight[color] / Math.max(seen[color], 1 / MAX_GAIN));
  return fromOne(gains, colorCount);
}

/** The light that these gains make white. Its tint may be beyond what a control offers. */
export function lightSourceOf(
  { toRgb, daylight }: Pick<Sensor, 'toRgb' | 'daylight'>,
  gains: PerColor,
): LightSource {
  const seen = perColor((color) => (gains[color] > 0 ? daylight[color] / gains[color] : 0));
  const channel = (row: PerColor): number =>
    row.reduce((sum, a, at) => sum + a * (seen[at] ?? 0), 0);
  const [x, y, z] = transform(RGB_TO_XYZ, [
    channel(toRgb[0]),
    channel(toRgb[1]),
    channel(toRgb[2]),
  ]);
  const [u, v] = [(4 * x) / (x + 15 * y + 3 * z), (6 * y) / (x + 15 * y + 3 * z)];
  let [low, high]: [number, number] = [...TEMPERATURES];
  for (;;) {
    const temperature = Math.sqrt(low * high);
    const { greener, ...on } = locusAt(temperature);
    const [du, dv] = [u - on.u, v - on.v];
    if (high - low < 0.01)
      return { temperature, tint: (du * greener[0] + dv * greener[1]) * TINTS_PER_UNIT };
    const bluer = dv * greener[0] - du * greener[1] > 0;
    [low, high] = bluer ? [temperature, high] : [low, temperature];
  }
}

/** Some programs write the gains upside down, which names a light that there never was. */
export function isCredible({ tint }: LightSource): boolean {
  return Math.abs(tint) <= MAX_TINT;
}
