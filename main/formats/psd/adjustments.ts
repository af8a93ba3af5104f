import type {
  AdjustmentLayer,
  CurvesAdjustmentChannel,
  ExposureAdjustment,
  LevelsAdjustmentChannel,
} from 'ag-psd';
import { formatCurve, parseCurve } from '@shared/pixels/color/curve';
import type { ColorModel } from '@shared/pixels/color/color-space';
import { clamp } from '@shared/base/geometry/rect';
import { curves } from '@shared/operations/color/curves';
import { exposure } from '@shared/operations/color/exposure';
import { hueRanges } from '@shared/operations/color/hue-ranges';
import { invert } from '@shared/operations/color/invert';
import { levels } from '@shared/operations/color/levels';
import type { Edit, Operation } from '@shared/operations/declaring/operation';
import type { Values } from '@shared/operations/declaring/parameters';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';
import { isOperationStep, type Step } from '@shared/document/step';
import { brightnessCurve } from './brightness';
import { fromPsdCurve, toPsdCurve } from './curves';
import { fromHueSaturation, toHueSaturation } from './hue-saturation';

/** In Photoshop's order. It applies the first after the others. */
const CHANNELS = ['rgb', 'red', 'green', 'blue'] as const;
const LEVELS = [
  ['black', 'shadowInput', 0],
  ['white', 'highlightInput', 255],
  ['output-black', 'shadowOutput', 0],
  ['output-white', 'highlightOutput', 255],
] as const;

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

/** A curve of stairs, if it has points enough. */
function fromPosterize(levels: number): Edit | undefined {
  const stairs = Array.from({ length: clamp(levels, 2, 255) }, (_, stair) => {
    const y = stair / (levels - 1);
    const [from, to] = [stair, stair + 1].map((edge) => Math.ceil((edge * 256) / levels));
    return [
      { x: fraction((from ?? 0) - 0.4), y },
      { x: fraction((to ?? 0) - 0.6), y },
    ];
  });
  const rgb = formatCurve(stairs.flat());
  return parseCurve(rgb) && { op: 'curves', values: { rgb } };
}

/** The old kind, which is a straight line. Less contrast comes before the brightness, and more after it. */
function fromLegacyBrightness(brightness: number, percent: number): Values {
  const contrast =
    percent > 0 ? 100 / Math.max(100 - percent, 1) : 1 + Math.max(percent, -100) / 100;
  return { contrast, brightness: clamp((brightness / 255) * Math.max(contrast, 1), -1, 1) };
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

/** Undefined if there is no such operation. `exact` says that the formula is Photoshop's too. */
export function fromPsdAdjustment(
  given: AdjustmentLayer,
  model: ColorModel,
): { edits: Edit[]; exact: boolean } | undefined {
  const like = (op: string, values: Values): { edits: Edit[]; exact: boolean } => ({
    edits: [{ op, values }],
    exact: false,
  });
  // Lab's channels have no counterparts here.
  if (model === 'lab' && (given.type === 'levels' || given.type === 'curves')) return undefined;
  const grey = model === 'grey';
  // Inks are adjusted here as the colours that they became.
  const exact = model === 'rgb' || grey;
  switch (given.type) {
    case 'invert':
      return { edits: [{ op: 'invert', values: {} }], exact };
    case 'levels':
      return { edits: fromLevels(given.channels ?? [], grey), exact };
    case 'curves':
      return given.values
        ? undefined
        : { edits: fromCurves(given.channels ?? [], grey), exact: false };
    case 'posterize': {
      const stairs = fromPosterize(given.levels ?? 4);
      return stairs && { edits: [stairs], exact: false };
    }
    case 'brightness/contrast': {
      const { brightness = 0, contrast = 0, useLegacy } = given;
      return useLegacy
        ? like('brightness-contrast', fromLegacyBrightness(brightness, contrast))
        : like('curves', { rgb: formatCurve(brightnessCurve(brightness, contrast)) });
    }
    case 'exposure':
      return { edits: [{ op: 'exposure', values: fromExposure(given, grey) }], exact };
    case 'threshold':
      return like('threshold', { level: fraction(given.level ?? 128) });
    case 'black & white':
      return like('grayscale', {});
    case 'hue/saturation':
      return { edits: [{ op: 'hue-ranges', values: fromHueSaturation(given) }], exact };
    default:
      return undefined;
  }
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

function toCurves([only, ...others]: readonly Values[]): AdjustmentLayer | undefined {
  if (!only || others.length > 0) return undefined;
  const channels = CHANNELS.map((name) => toPsdCurve(parseCurve(String(only[name])) ?? []));
  return channels.every((points) => points !== undefined)
    ? { type: 'curves', channels }
    : undefined;
}

function toExposure([only, ...others]: readonly Values[]): AdjustmentLayer | undefined {
  if (!only?.photoshop || others.length > 0 || Math.abs(Number(only.stops)) > 20) return undefined;
  return {
    type: 'exposure',
    exposure: Number(only.stops),
    offset: Number(only.offset),
    gamma: Number(only.gamma),
  };
}

/** The operations that Photoshop has too, each with what a run of such steps becomes. */
const COUNTERPARTS = new Map<Operation, (steps: readonly Values[]) => AdjustmentLayer | undefined>([
  [levels, toLevels],
  [curves, toCurves],
  [exposure, toExposure],
  [
    hueRanges,
    ([only, ...others]) => (only && others.length === 0 ? toHueSaturation(only) : undefined),
  ],
  [invert, (steps) => (steps.length === 1 ? { type: 'invert' } : undefined)],
]);

/** Undefined unless Photoshop has an adjustment that does what these steps do. */
export function toPsdAdjustment(steps: readonly Step[]): AdjustmentLayer | undefined {
  const on = steps.filter(({ enabled }) => enabled);
  if (!on.every(isOperationStep)) return undefined;
  const values = on.map((step) => withDefaults(operationNamed(step.op), step.values));
  const animated = values.flatMap(Object.values).some((value) => typeof value === 'object');
  if (animated || on.some(({ mask }) => mask)) return undefined;
  // With no steps it is a Levels that changes nothing.
  const [operation = levels, ...others] = new Set(on.map(({ op }) => operationNamed(op)));
  return others.length === 0 ? COUNTERPARTS.get(operation)?.(values) : undefined;
}
