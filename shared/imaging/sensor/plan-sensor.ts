import balanceCode from '@shaders/raw/balance.wgsl?raw';
import lookCode from '@shaders/raw/look.wgsl?raw';
import shadingCode from '@shaders/raw/shading.wgsl?raw';
import { grow, rectOf } from '../../base/geometry/rect';
import { usingHeadroom } from '../../engine/headroom';
import { ints } from '../../engine/kernel';
import { pass, sourcePicture, type Picture } from '../../engine/picture';
import { SRGB } from '../../pixels/color/color-space';
import type { PixelSource } from '../../pixels/pixel-source';
import type { PerColor, RawSettings, Sensor, Shading } from '../../pixels/sensor';
import { correctLens, frameOfPhoto } from '../passes/correct-lens';
import { transferKernel } from '../passes/light';
import { sizeAtLevel } from '../passes/reduce';
import { resample } from '../passes/resample';
import { SOURCE_AXES } from '../plans/axes';
import { createPlan, type Plan } from '../plans/plan';
import { cameraColors } from './camera-colors';
import { gainsFor, isCredible, lightSourceOf } from './light-source';
import { upright } from './sites';

export const USUAL_SHARPENING = 0.3;
const MOST_SHARPENING = 6;

/** The standard curve shows this much of a full site's light as middle grey, as cameras do. */
const GREY = { seen: 0.1, shown: 0.18 };
const CONTRAST = 0.35;
const TOE = 0.01;

/** The S that goes through the grey, and reaches white where the sensor does or sooner. */
function curveOf(baseline: number): Record<string, number> {
  const exposure = 2 ** baseline;
  const white = Math.min(1, exposure);
  const steep = (light: number): number => light * (light + TOE) ** CONTRAST;
  const [grey, top] = [steep(GREY.seen), steep(white)];
  const shoulder = (grey * (1 - GREY.shown)) / (GREY.shown - grey / top);
  const rise = top * (1 / white + CONTRAST / (white + TOE));
  return {
    ...{ exposure, white, shoulder, toe: TOE, contrast: CONTRAST },
    ceiling: 1 + shoulder / top,
    last_slope: (rise * shoulder) / (top * (top + shoulder)),
  };
}

function gainsOf(sensor: Sensor, { look, temperature, tint }: RawSettings): PerColor {
  const recorded = lightSourceOf(sensor, sensor.asShot);
  const usual = look === 'neutral' || isCredible(recorded) ? sensor.asShot : sensor.daylight;
  if (temperature === undefined && tint === undefined) return usual;
  const light = lightSourceOf(sensor, usual);
  return gainsFor(sensor, {
    temperature: temperature ?? light.temperature,
    tint: tint ?? light.tint,
  });
}

function balance(camera: Picture, gains: PerColor, recover: boolean, amount = 0): Picture {
  return pass({
    kernel: {
      code: balanceCode,
      constants: { RECOVER: recover, SHARPEN: amount > 0 },
      params: { gains, sharpening: amount * MOST_SHARPENING },
    },
    inputs: {
      camera: amount > 0 ? { picture: camera, taps: 5, needs: (rect) => [grow(rect, 1)] } : camera,
    },
    result: 'intermediate',
  });
}

function evenOut(source: Picture, sensor: Sensor, shading: Shading, level: number): Picture {
  const middle = (2 ** level) >> 1;
  const params = {
    points: ints(shading.width, shading.height),
    area_size: [sensor.area.width, sensor.area.height] as const,
  };
  return pass({
    kernel: [
      { code: shadingCode, params, tables: { gains: Float32Array.from(shading.gains) } },
      upright(sensor, level, { x: middle, y: middle }).kernel,
    ],
    inputs: { source },
    result: 'intermediate',
  });
}

function show(light: Picture, { toRgb, baseline }: Sensor, standard: boolean): Picture {
  const [red, green, blue] = toRgb;
  const params = { red, green, blue, ...curveOf(baseline) };
  const kernel = [
    { code: lookCode, constants: { STANDARD: standard }, params },
    transferKernel(SRGB, light.depth),
  ];
  return usingHeadroom(light, (source) => pass({ kernel, inputs: { source }, result: 'computed' }));
}

/** Develops a camera's readings. What is brighter than white is in the picture's headroom. */
export function planSensor(source: PixelSource, sensor: Sensor, given: RawSettings = {}): Plan {
  const { look = sensor.look, sharpening = USUAL_SHARPENING, correctsLens = true } = given;
  const { lens } = source;
  // The correction would leave out a fourth colour.
  const knowsLens = lens !== undefined && sensor.colorCount < 4;
  const corrected = look === 'standard' && correctsLens && knowsLens ? lens : undefined;
  const gains = gainsOf(sensor, { ...given, look });
  const recover = sensor.colorCount === 3;
  const stored = sourcePicture({
    ...source,
    ...sensor.stored,
    read: (request, spare) => source.read(request, spare),
  });

  const neutral = (camera: Picture): Picture => {
    const clipped = show(balance(camera, gains, false), sensor, false);
    if (!recover) return clipped;
    return { ...clipped, headroom: show(balance(camera, gains, true), sensor, false).headroom };
  };
  const standard = (camera: Picture, level: number): Picture => {
    let light = balance(camera, gains, recover, level === 0 ? sharpening : 0);
    if (sensor.shading) light = evenOut(light, sensor, sensor.shading, level);
    if (corrected) {
      const { size } = upright(sensor, 0, { x: 0, y: 0 });
      light = correctLens(light, corrected, {
        size,
        frame: frameOfPhoto(size),
        scale: 2 ** -level,
      });
    }
    return show(light, sensor, true);
  };
  const build = (level: number): Picture => {
    const shown = { neutral, standard }[look](cameraColors(stored, sensor, level), level);
    return resample(shown, sizeAtLevel(source, level), 'cubic');
  };
  return {
    ...createPlan(rectOf(source), build, SOURCE_AXES),
    photo: {
      lens: () => (corrected ? undefined : lens),
      knowsLens,
      light: sensor.colorCount > 1 ? lightSourceOf(sensor, gains) : undefined,
      developed: (settings) => planSensor(source, sensor, settings),
    },
  };
}
