import type { AdjustmentLayer, CurvesAdjustmentChannel, LevelsAdjustmentChannel } from 'ag-psd';
import { formatCurve, parseCurve } from '@shared/color/curve';
import type { Step } from '@shared/document/layer';
import { clamp } from '@shared/geometry/rect';
import { curves } from '@shared/operations/color/curves';
import { invert } from '@shared/operations/color/invert';
import { levels } from '@shared/operations/color/levels';
import type { Edit, Operation } from '@shared/operations/operation';
import type { Values } from '@shared/operations/parameters';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';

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

function fromLevels(channels: readonly LevelsAdjustmentChannel[]): Edit[] {
  const edits = ([1, 2, 3, 0] as const).flatMap((index): Edit[] => {
    const given = channels[index];
    if (!given) return [];
    if (given.midtoneInput === 1 && LEVELS.every(([, name, rest]) => given[name] === rest))
      return [];
    const points = Object.fromEntries(LEVELS.map(([own, name]) => [own, fraction(given[name])]));
    const gamma = clamp(given.midtoneInput, 0.1, 10);
    return [{ op: 'levels', values: { ...points, gamma, channel: CHANNELS[index] } }];
  });
  return edits.length > 0 ? edits : [{ op: 'levels', values: {} }];
}

function fromCurves(channels: readonly (CurvesAdjustmentChannel | undefined)[]): Edit {
  const given = CHANNELS.flatMap((name, index) => {
    const points = channels[index]?.map(({ input, output }) => ({
      x: fraction(input),
      y: fraction(output),
    }));
    const text = points && formatCurve(points);
    return text && parseCurve(text) ? [[name, text]] : [];
  });
  return { op: 'curves', values: Object.fromEntries(given) };
}

/** Undefined if there is no such operation. `exact` says that the formula is Photoshop's too. */
export function fromPsdAdjustment(
  given: AdjustmentLayer,
): { edits: Edit[]; exact: boolean } | undefined {
  const like = (op: string, values: Values): { edits: Edit[]; exact: boolean } => ({
    edits: [{ op, values }],
    exact: false,
  });
  const share = (percent: number = 0): number => clamp(percent / 100, -1, 1);
  switch (given.type) {
    case 'invert':
      return { edits: [{ op: 'invert', values: {} }], exact: true };
    case 'levels':
      return { edits: fromLevels(given.channels ?? []), exact: true };
    case 'curves':
      return given.values ? undefined : { edits: [fromCurves(given.channels ?? [])], exact: false };
    case 'threshold':
      return like('threshold', { level: fraction(given.level ?? 128) });
    case 'black & white':
      return like('grayscale', {});
    case 'hue/saturation': {
      const { hue = 0, saturation, lightness } = given.master ?? {};
      const values = {
        hue: clamp(hue, -180, 180),
        saturation: 1 + share(saturation),
        lightness: share(lightness),
      };
      return given.colorize ? undefined : like('hue-saturation', values);
    }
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
  const points = (name: string): CurvesAdjustmentChannel =>
    (parseCurve(String(only[name])) ?? []).map(({ x, y }) => ({
      input: level(x),
      output: level(y),
    }));
  return { type: 'curves', channels: CHANNELS.map(points) };
}

/** The operations that Photoshop has too, each with what a run of such steps becomes. */
const COUNTERPARTS = new Map<Operation, (steps: readonly Values[]) => AdjustmentLayer | undefined>([
  [levels, toLevels],
  [curves, toCurves],
  [invert, (steps) => (steps.length === 1 ? { type: 'invert' } : undefined)],
]);

/** Undefined unless Photoshop has an adjustment that does what these steps do. */
export function toPsdAdjustment(steps: readonly Step[]): AdjustmentLayer | undefined {
  const on = steps.filter(({ enabled }) => enabled);
  const values = on.map((step) => withDefaults(operationNamed(step.op), step.values));
  const animated = values.flatMap(Object.values).some((value) => typeof value === 'object');
  if (animated || on.some(({ mask }) => mask)) return undefined;
  // With no steps it is a Levels that changes nothing.
  const [operation = levels, ...others] = new Set(on.map(({ op }) => operationNamed(op)));
  return others.length === 0 ? COUNTERPARTS.get(operation)?.(values) : undefined;
}
