import type { BlackAndWhiteAdjustment, ChannelMixerAdjustment, ChannelMixerChannel } from 'ag-psd';
import type { ColorBalanceAdjustment, InvertAdjustment, PhotoFilterAdjustment } from 'ag-psd';
import type { SelectiveColorAdjustment, VibranceAdjustment } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import { channelMixer, MIXER_INPUTS } from '@shared/operations/color/channel-mixer';
import { colorBalance, TONES } from '@shared/operations/color/color-balance';
import { HUE_RANGES } from '@shared/operations/color/hue-ranges';
import { invert } from '@shared/operations/color/invert';
import { monochrome } from '@shared/operations/color/monochrome';
import { photoFilter } from '@shared/operations/color/photo-filter';
import { SELECTIVE_RANGES, selectiveColor } from '@shared/operations/color/selective-color';
import { vibrance } from '@shared/operations/color/vibrance';
import type { Operation } from '@shared/operations/declaring/operation';
import type { Values } from '@shared/operations/declaring/parameters';
import { blackAndWhite } from '@shared/operations/develop/black-and-white';
import { parseCssColor } from '@shared/pixels/color/css-color';
import { fromPsdColor, toPsdColor, toPsdLab } from '../colors';
import { fromOnly, fromPercent, joined, oneEdit, OTHER_WEIGHTS, percentOf } from './counterpart';
import type { Counterpart } from './counterpart';

/** Sliders in rows, with parameters named ROW-COLUMN. `columns` gives ours for each of Photoshop's. */
class Sliders<Row extends string, Column extends string> {
  readonly #columns: [Column, string][];

  constructor(
    private readonly operation: Operation,
    private readonly rows: readonly Row[],
    columns: Readonly<Record<Column, string>>,
  ) {
    this.#columns = Object.entries(columns) as [Column, string][];
  }

  read(given: Partial<Record<Row, Record<Column, number>>>): Values {
    const rows = this.rows.filter((row) => given[row]);
    return joined(
      rows.flatMap((row) =>
        this.#columns.map(([theirs, own]) =>
          fromPercent(this.operation, `${row}-${own}`, given[row]?.[theirs]),
        ),
      ),
    );
  }

  write(values: Values): Record<Row, Record<Column, number>> {
    const written = (row: Row): unknown =>
      Object.fromEntries(
        this.#columns.map(([theirs, own]) => [theirs, percentOf(values[`${row}-${own}`])]),
      );
    return Object.fromEntries(this.rows.map((row) => [row, written(row)])) as never;
  }
}

export const invertLayer: Counterpart<InvertAdjustment> = {
  read: () => oneEdit(invert, {}),
  write: fromOnly(invert, () => ({ type: 'invert' })),
};

export const vibranceLayer: Counterpart<VibranceAdjustment> = {
  read: (given) =>
    oneEdit(vibrance, {
      ...fromPercent(vibrance, 'vibrance', given.vibrance),
      ...fromPercent(vibrance, 'saturation', given.saturation),
    }),
  write: fromOnly(vibrance, (values) => ({
    type: 'vibrance',
    vibrance: percentOf(values.vibrance),
    saturation: percentOf(values.saturation),
  })),
};

const BALANCE = new Sliders(colorBalance, Object.keys(TONES) as (keyof typeof TONES)[], {
  cyanRed: 'red',
  magentaGreen: 'green',
  yellowBlue: 'blue',
});

export const colorBalanceLayer: Counterpart<ColorBalanceAdjustment> = {
  read: (given) =>
    oneEdit(colorBalance, {
      ...BALANCE.read(given),
      'keep-luminosity': given.preserveLuminosity === true,
    }),
  write: fromOnly(colorBalance, (values) => ({
    type: 'color balance',
    ...BALANCE.write(values),
    preserveLuminosity: values['keep-luminosity'] === true,
  })),
};

const INKS = new Sliders(selectiveColor, SELECTIVE_RANGES, {
  c: 'cyan',
  m: 'magenta',
  y: 'yellow',
  k: 'black',
});

export const selectiveColorLayer: Counterpart<SelectiveColorAdjustment> = {
  read: (given) =>
    oneEdit(selectiveColor, { ...INKS.read(given), method: given.mode ?? 'relative' }),
  write: fromOnly(selectiveColor, (values) => ({
    type: 'selective color',
    ...INKS.write(values),
    mode: values.method === 'absolute' ? 'absolute' : 'relative',
  })),
};

const SOURCES = Object.fromEntries(MIXER_INPUTS.map((name) => [name, name])) as Record<
  keyof ChannelMixerChannel,
  string
>;
const [COLOR_MIX, GREY_MIX] = [
  new Sliders(channelMixer, ['red', 'green', 'blue'], SOURCES),
  new Sliders(channelMixer, ['gray'], SOURCES),
];

/** In any other colour mode its numbers are for other channels. */
export const channelMixerLayer: Counterpart<ChannelMixerAdjustment> = {
  read: ({ monochrome = false, ...given }, { model }) =>
    model === 'rgb'
      ? oneEdit(channelMixer, { monochrome, ...(monochrome ? GREY_MIX : COLOR_MIX).read(given) })
      : undefined,
  write: fromOnly(channelMixer, (values) => ({
    type: 'channel mixer',
    monochrome: values.monochrome === true,
    ...(values.monochrome ? GREY_MIX : COLOR_MIX).write(values),
  })),
};

export const photoFilterLayer: Counterpart<PhotoFilterAdjustment> = {
  read: async ({ color, density = 0.25, preserveLuminosity }, reading) =>
    oneEdit(photoFilter, {
      color: await fromPsdColor(color, reading),
      density: clamp(density, 0, 1),
      'keep-luminosity': preserveLuminosity === true,
    }),
  write: fromOnly(photoFilter, (values) => ({
    type: 'photo filter',
    color: toPsdLab(String(values.color)),
    density: Number(values.density) * (parseCssColor(String(values.color))?.[3] ?? 1),
    preserveLuminosity: values['keep-luminosity'] === true,
  })),
};

const writeMonochrome = fromOnly(monochrome, (values, { space }) => ({
  type: 'black & white',
  ...Object.fromEntries(HUE_RANGES.map((range) => [range, percentOf(values[range])])),
  useTint: values.tinted === true,
  tintColor: toPsdColor(String(values.tint), space),
}));

/** Its sliders mean other things, so each weight is found from the grey that a soft colour becomes. */
const writeBlackAndWhite = fromOnly(blackAndWhite, async (_, { resultsOf, space }) => {
  const [low, high] = [0.3, 0.7];
  const greys = await resultsOf([
    ...[[high, low, low] as const, [high, high, low] as const, [low, high, low] as const],
    ...[[low, high, high] as const, [low, low, high] as const, [high, low, high] as const],
  ]);
  const weights = HUE_RANGES.map((range, index): [string, number] => [
    range,
    percentOf(((greys[index]?.[0] ?? low) - low) / (high - low)),
  ]);
  return {
    type: 'black & white',
    ...Object.fromEntries(weights),
    tintColor: toPsdColor('#e1d3b3', space),
  };
});

export const blackAndWhiteLayer: Counterpart<BlackAndWhiteAdjustment> = {
  read: async ({ useTint = false, tintColor, ...given }, reading) =>
    oneEdit(monochrome, {
      ...joined(HUE_RANGES.map((range) => fromPercent(monochrome, range, given[range]))),
      tinted: useTint,
      ...(tintColor && { tint: await fromPsdColor(tintColor, reading) }),
    }),
  async write(...given) {
    const near = await writeBlackAndWhite(...given);
    return near ? { ...near, caveat: OTHER_WEIGHTS } : writeMonochrome(...given);
  },
};
