import type {
  AdjustmentLayer,
  BrightnessAdjustment,
  CurvesAdjustment,
  CurvesAdjustmentChannel,
} from 'ag-psd';
import type { ExposureAdjustment, LevelsAdjustment, LevelsAdjustmentChannel } from 'ag-psd';
import type { PosterizeAdjustment, ThresholdAdjustment } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import { brightnessContrast } from '@shared/operations/color/brightness-contrast';
import { channelMixer } from '@shared/operations/color/channel-mixer';
import { curves } from '@shared/operations/color/curves';
import { exposure } from '@shared/operations/color/exposure';
import { levels } from '@shared/operations/color/levels';
import { posterize } from '@shared/operations/color/posterize';
import { softContrast } from '@shared/operations/color/soft-contrast';
import { threshold } from '@shared/operations/color/threshold';
import type { Edit } from '@shared/operations/declaring/operation';
import type { Values } from '@shared/operations/declaring/parameters';
import { formatCurve, parseCurve } from '@shared/pixels/color/curve';
import {
  fromOnly,
  fromPercent,
  oneEdit,
  OTHER_WEIGHTS,
  percentOf,
  type Counterpart,
} from './counterpart';
import { fromPsdCurve, toPsdCurve } from './curves';

/** In Photoshop's order. It applies the first after the others. */
const CHANNELS = ['rgb', 'red', 'green', 'blue'] as const;
const LEVELS = [
  ['black', 'shadowInput', 0],
  ['white', 'highlightInput', 255],
  ['output-black', 'shadowOutput', 0],
  ['output-white', 'highlightOutput', 255],
] as const;

const MOST_BRIGHTNESS = 150;

function fraction(level: number): number {
  return clamp(level / 255, 0, 1);
}

function level(value: unknown): number {
  return Math.round(Number(value) * 255);
}

/** In the order in which they apply. A grey file's one channel stands where red would. */
function channelsOf(grey: boolean): (readonly [number, string])[] {
  const order = grey ? [1, 0] : [1, 2, 3, 0];
  return order.map((index) => [index, CHANNELS[grey ? 0 : index] ?? 'rgb']);
}

function fromLevels(channels: readonly LevelsAdjustmentChannel[], grey: boolean): Edit[] {
  const edits = channelsOf(grey).flatMap(([index, channel]): Edit[] => {
    const given = channels[index];
    if (!given) return [];
    if (given.midtoneInput === 1 && LEVELS.every(([, name, rest]) => given[name] === rest))
      return [];
    const points = Object.fromEntries(LEVELS.map(([own, name]) => [own, fraction(given[name])]));
    const gamma = clamp(given.midtoneInput, 0.1, 10);
    return [{ op: 'levels', values: { ...points, gamma, channel } }];
  });
  return edits.length > 0 ? edits : [{ op: 'levels', values: {} }];
}

function fromCurves(
  channels: readonly (CurvesAdjustmentChannel | undefined)[],
  grey: boolean,
): Edit[] {
  const curves = channelsOf(grey).flatMap(([index, name]) => {
    const points = channels[index]?.map(({ input, output }) => ({
      x: fraction(input),
      y: fraction(output),
    }));
    const curve = points && parseCurve(formatCurve(points));
    return curve ? [[name, formatCurve(fromPsdCurve(curve))] as const] : [];
  });
  const steps = grey && curves.length > 1 ? curves.map((curve) => [curve]) : [curves];
  return steps.map((step) => ({ op: 'curves', values: Object.fromEntries(step) }));
}

/** Photoshop reckons a grey file's light by its profile. */
function fromExposure(
  { exposure: stops = 0, offset = 0, gamma = 1 }: ExposureAdjustment,
  grey: boolean,
): Values {
  const tidy = (value: number, min: number, max: number): number =>
    clamp(Number(value.toFixed(4)) || 0, min, max);
  return {
    stops: tidy(stops, -20, 20),
    offset: tidy(offset, -0.5, 0.5),
    gamma: tidy(gamma, 0.01, 9.99),
    photoshop: !grey,
  };
}

function toLevels(steps: readonly Values[]): AdjustmentLayer | undefined {
  const used = steps.map(({ channel }) => channel);
  const master = used.indexOf('rgb');
  if (new Set(used).size < used.length || (master >= 0 && master < used.length - 1))
    return undefined;
  const channels = CHANNELS.map((name) => {
    const values = steps.find(({ channel }) => channel === name);
    const points = LEVELS.map(([own, theirs, rest]) => [
      theirs,
      values ? level(values[own]) : rest,
    ]);
    return { ...Object.fromEntries(points), midtoneInput: Number(values?.gamma ?? 1) };
  });
  return { type: 'levels', channels };
}

/** The old kind, which is a straight line. Less contrast comes before the brightness, and more after it. */
function fromLegacyBrightness(levels: number, percent: number): Edit[] {
  const contrast =
    percent > 0 ? 100 / Math.max(100 - percent, 1) : 1 + Math.max(percent, -100) / 100;
  const brightness = clamp(levels / 255, -1, 1);
  const together = brightness * Math.max(contrast, 1);
  const steps: Values[] =
    Math.abs(together) <= 1 ? [{ contrast, brightness: together }] : [{ brightness }, { contrast }];
  return steps.map((values) => ({ op: brightnessContrast.name, values }));
}

function toLegacyBrightness(steps: readonly Values[]): AdjustmentLayer | undefined {
  const [first, last] = [steps[0], steps.at(-1)];
  const contrast = Number(last?.contrast);
  const isSplit = steps.length === 2 && first?.contrast === 1 && contrast >= 1;
  if (steps.length > 1 && !isSplit) return undefined;
  const before = isSplit ? Number(first.brightness) : 0;
  const brightness = level(before + Number(last?.brightness) / Math.max(contrast, 1));
  if (Math.abs(brightness) > MOST_BRIGHTNESS) return undefined;
  const percent = percentOf(contrast > 1 ? 1 - 1 / contrast : contrast - 1);
  return { type: 'brightness/contrast', useLegacy: true, brightness, contrast: percent };
}

/** The values of each, if all are of this operation. */
function allOf(edits: readonly Edit[], name: string): Values[] | undefined {
  return edits.every(({ op }) => op === name) ? edits.map(({ values }) => values) : undefined;
}

/** With no steps it is a Levels that changes nothing. Lab's channels have no counterparts here. */
export const levelsLayer: Counterpart<LevelsAdjustment> = {
  read: ({ channels = [] }, { model }) =>
    model === 'lab' ? undefined : { edits: fromLevels(channels, model === 'grey') },
  write(edits) {
    const steps = allOf(edits, levels.name);
    const adjustment = steps && toLevels(steps);
    return adjustment && { adjustment };
  },
};

const writeCurves = fromOnly(curves, (values) => {
  const channels = CHANNELS.map((name) => toPsdCurve(parseCurve(String(values[name])) ?? []));
  return channels.every((points) => points !== undefined)
    ? { type: 'curves', channels }
    : undefined;
});

export const curvesLayer: Counterpart<CurvesAdjustment> = {
  read: ({ channels = [], values }, { model }) =>
    values || model === 'lab'
      ? undefined
      : { edits: fromCurves(channels, model === 'grey'), exact: false },
  async write(...given) {
    const written = await writeCurves(...given);
    return written && { ...written, caveat: 'Curves may look a little different' };
  },
};

export const exposureLayer: Counterpart<ExposureAdjustment> = {
  read: (given, { model }) => oneEdit(exposure, fromExposure(given, model === 'grey')),
  write: fromOnly(exposure, ({ photoshop, stops, offset, gamma }) =>
    photoshop && Math.abs(Number(stops)) <= 20
      ? { type: 'exposure', exposure: Number(stops), offset: Number(offset), gamma: Number(gamma) }
      : undefined,
  ),
};

const writeSoftContrast = fromOnly(softContrast, ({ brightness, contrast }) => ({
  type: 'brightness/contrast',
  useLegacy: false,
  brightness: percentOf(brightness),
  contrast: percentOf(contrast),
}));

export const brightnessLayer: Counterpart<BrightnessAdjustment> = {
  read: ({ brightness = 0, contrast = 0, useLegacy }) =>
    useLegacy
      ? { edits: fromLegacyBrightness(brightness, contrast) }
      : oneEdit(softContrast, {
          ...fromPercent(softContrast, 'brightness', brightness),
          ...fromPercent(softContrast, 'contrast', contrast),
        }),
  write(edits, adjusting) {
    const steps = edits.length > 0 ? allOf(edits, brightnessContrast.name) : undefined;
    const adjustment = steps && toLegacyBrightness(steps);
    return adjustment ? { adjustment } : writeSoftContrast(edits, adjusting);
  },
};

export const posterizeLayer: Counterpart<PosterizeAdjustment> = {
  read: ({ levels = 4 }) => oneEdit(posterize, { levels: clamp(levels, 2, 255) }),
  write: fromOnly(posterize, ({ levels }) => ({ type: 'posterize', levels: Number(levels) })),
};

/** Photoshop weighs the channels in another way than `threshold` does, so this goes before that. */
const AS_LUMINOSITY: Values = {
  monochrome: true,
  ...{ 'gray-red': 0.3, 'gray-green': 0.59, 'gray-blue': 0.11, 'gray-constant': 0 },
};

export const thresholdLayer: Counterpart<ThresholdAdjustment> = {
  read({ level = 128 }, { model }) {
    // The luminosity is rounded to a level before it is compared.
    const own = { op: threshold.name, values: { level: fraction(level - 0.5) } };
    return {
      edits: model === 'grey' ? [own] : [{ op: channelMixer.name, values: AS_LUMINOSITY }, own],
    };
  },
  write(edits) {
    const [first] = edits;
    const isWeighed =
      first?.op === channelMixer.name &&
      Object.entries(AS_LUMINOSITY).every(([name, value]) => first.values[name] === value);
    const [own, ...others] = edits.slice(isWeighed ? 1 : 0);
    if (own?.op !== threshold.name || others.length > 0 || own.values.method === 'adaptive')
      return undefined;
    const level = clamp(Math.ceil(Number(own.values.level) * 255 - 1e-6), 1, 255);
    const adjustment = { type: 'threshold', level } as const;
    return isWeighed ? { adjustment } : { adjustment, caveat: OTHER_WEIGHTS };
  },
};
