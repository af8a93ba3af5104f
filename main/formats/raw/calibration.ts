import { clamp } from '@shared/base/geometry/rect';
import type { Notice } from '@shared/base/notices';
import { fromOne, isCredible, lightSourceOf } from '@shared/imaging/sensor/light-source';
import { perColor, type PerColor, type Sensor } from '@shared/pixels/sensor';
import { damaged } from '../common/bytes/decode-error';
import type { Facts } from './libraw';
import type { Readings } from './unpack';

type Calibration = Pick<
  Sensor,
  'colorCount' | 'white' | 'asShot' | 'daylight' | 'toRgb' | 'baseline'
>;

const GREY: PerColor = [1, 0, 0, 0];
/** About what cameras keep in hand, in stops, where a file does not say. */
const USUAL_BASELINE = 0.35;
/** The bias of a Fujifilm camera that keeps no more than that. */
const USUAL_FUJI_BIAS = -0.72;
const MOST_STOPS = 8;
/** Prime, so that the rows that are looked at go through all those of a pattern. */
const SAMPLED_ROWS = 17;
/** A camera may fill its sites at as little as this share of the level that LibRaw lists. */
const LOWEST_FULL = 0.75;

function sampleSites(
  { area, stored, pattern, data }: Readings,
  visit: (value: number, color: number, black: number) => void,
): void {
  const perPixel = pattern ? 1 : 4;
  for (let y = 0; y < area.height; y += SAMPLED_ROWS) {
    const start = (area.y + y) * stored.width * 4 + area.x * perPixel;
    const row = pattern ? (y % pattern.height) * pattern.width : 0;
    for (let x = 0; x < area.width * perPixel; x++) {
      const place = row + (x % (pattern?.width ?? 4));
      visit(data[start + x] ?? 0, pattern?.colors[place] ?? place, pattern?.blacks[place] ?? 0);
    }
  }
}

/** Where readings pile up a little below the listed level, that is where sites are full. */
function fullLevel(readings: Readings): number {
  const counts = new Uint32Array(2 ** 16);
  sampleSites(readings, (value) => (counts[value] = (counts[value] ?? 0) + 1));
  const top = counts.findLastIndex((count) => count > 0);
  if (top >= readings.white || top < LOWEST_FULL * readings.white) return readings.white;
  const span = Math.ceil(top / 100);
  const below = (spans: number): number =>
    counts.subarray(top + 1 - (spans + 1) * span, top + 1 - spans * span).reduce((a, b) => a + b);
  return below(0) > 10 + 3 * below(2) ? top : readings.white;
}

/** Gains that make the mean of the picture grey. */
function greyWorld(readings: Readings): number[] {
  const [sums, counts] = [new Float64Array(4), new Float64Array(4)];
  sampleSites(readings, (value, color, black) => {
    if (value > 0.95 * readings.white) return;
    sums[color] = (sums[color] ?? 0) + value - black;
    counts[color] = (counts[color] ?? 0) + 1;
  });
  return [...sums].map((sum, color) => (counts[color] ?? 0) / sum);
}

function gainsOf(listed: readonly number[], colorCount: number): PerColor | undefined {
  const usable = listed.slice(0, colorCount).every((gain) => gain > 0 && gain < Infinity);
  const gains = perColor((color) => listed[color] ?? 0);
  return usable ? fromOne(gains, colorCount) : undefined;
}

function baselineOf({ dng_version: dng, color_data: color, fuji, canon }: Facts): number {
  const sane = (stops = NaN): boolean => Math.abs(stops) <= MOST_STOPS;
  const stated = color.dng_levels.baseline_exposure;
  if (dng) return sane(stated) ? Math.max(stated, -1) : 0;
  const bias = fuji?.ExpoMidPointShift;
  if (bias && sane(bias)) return clamp(USUAL_BASELINE + USUAL_FUJI_BIAS - bias, -1, MOST_STOPS);
  // Early compact cameras kept nothing in hand.
  if (color.maximum < 2 ** 10) return -USUAL_BASELINE;
  return USUAL_BASELINE + ((canon?.HighlightTonePriority ?? 0) > 0 ? 1 : 0);
}

export function calibrate(facts: Facts, readings: Readings, notices: Notice[]): Calibration {
  const { colors: colorCount = 3, color_data: color, dng_version: dng } = facts;
  const white = dng ? readings.white : fullLevel(readings);
  if (!(white > Math.max(0, ...(readings.pattern?.blacks ?? []))))
    throw damaged('its white level is not above its black level');
  const common = { colorCount, white, baseline: baselineOf(facts) };
  if (colorCount === 1)
    return { ...common, asShot: GREY, daylight: GREY, toRgb: [GREY, GREY, GREY] };

  const row = (index: number): PerColor =>
    perColor((at) => (at < colorCount ? (color.rgb_cam[index]?.[at] ?? 0) : 0));
  const toRgb = [row(0), row(1), row(2)] as const;
  if (!toRgb.flat().every(Number.isFinite)) throw damaged('its colour matrix is not usable');
  const daylight = gainsOf(color.pre_mul, colorCount) ?? perColor((at) => Number(at < colorCount));
  const asShot =
    gainsOf(color.cam_mul, colorCount) ??
    (dng ? undefined : gainsOf(greyWorld(readings), colorCount)) ??
    daylight;

  const uncalibrated = toRgb.every((weights, index) => weights[index] === 1);
  if (uncalibrated && !dng && readings.pattern) {
    const message = 'LibRaw does not know this camera’s colours, so they may be dull or wrong.';
    notices.push({ code: 'color-changed', message });
  }
  // Without a matrix, nothing says what daylight looks like to the camera.
  return { ...common, toRgb, asShot, daylight: uncalibrated ? asShot : daylight };
}

export function doubtsAbout(sensor: Sensor): Notice[] {
  if (sensor.look === 'neutral' || isCredible(lightSourceOf(sensor, sensor.asShot))) return [];
  const message = 'Its white balance is not that of any light, so it was balanced for daylight.';
  return [{ code: 'color-changed', message }];
}
