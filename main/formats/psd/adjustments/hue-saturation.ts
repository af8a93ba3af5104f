import type { HueSaturationAdjustment } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import { HUE_RANGES, hueRanges } from '@shared/operations/color/hue-ranges';
import type { Values } from '@shared/operations/declaring/parameters';
import { fromOnly, oneEdit, type Counterpart } from './counterpart';

type Changes = NonNullable<HueSaturationAdjustment['master']>;

const EDGES = [
  ['a', 'fade-in'],
  ['b', 'from'],
  ['c', 'to'],
  ['d', 'fade-out'],
] as const;

function valuesOf(prefix: string, given: Changes | undefined): [string, number][] {
  const { hue = 0, saturation = 0, lightness = 0 } = given ?? {};
  return [
    [`${prefix}hue`, clamp(hue > 180 ? hue - 360 : hue, -180, 180)],
    [`${prefix}saturation`, clamp(saturation / 100, -1, 1)],
    [`${prefix}lightness`, clamp(lightness / 100, -1, 1)],
  ];
}

/** The values of `hue-ranges`. */
function fromHueSaturation(given: HueSaturationAdjustment): Values {
  const { colorize = false, colorization, master } = given;
  const ranges = HUE_RANGES.flatMap((name) => {
    const range = given[name];
    // A writer may leave a range that it does not use as all zeros.
    if (!range || EDGES.every(([edge]) => range[edge] === 0)) return [];
    const edges = EDGES.map(([edge, own]): [string, number] => [
      `${name}-${own}`,
      clamp(range[edge], 0, 360),
    ]);
    return [...valuesOf(`${name}-`, range), ...edges];
  });
  return {
    colorize,
    ...Object.fromEntries([...valuesOf('', colorize ? colorization : master), ...ranges]),
  };
}

function toHueSaturation(values: Values): HueSaturationAdjustment {
  const whole = (name: string, scale: number = 1): number =>
    Math.round(Number(values[name]) * scale);
  const changes = (prefix: string): Changes => ({
    hue: whole(`${prefix}hue`),
    saturation: whole(`${prefix}saturation`, 100),
    lightness: whole(`${prefix}lightness`, 100),
  });
  const ranges = HUE_RANGES.map((name) => {
    const edges = EDGES.map(([edge, own]) => [edge, whole(`${name}-${own}`)] as const);
    return [name, { ...Object.fromEntries(edges), ...changes(`${name}-`) }] as const;
  });
  const all = changes('');
  return {
    type: 'hue/saturation',
    ...(values.colorize
      ? { colorize: true, colorization: { ...all, saturation: Math.max(all.saturation, 0) } }
      : { master: all }),
    ...Object.fromEntries(ranges),
  };
}

export const hueSaturationLayer: Counterpart<HueSaturationAdjustment> = {
  read: (given) => oneEdit(hueRanges, fromHueSaturation(given)),
  write: fromOnly(hueRanges, toHueSaturation),
};
