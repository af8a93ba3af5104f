import type { AdjustmentLayer } from 'ag-psd';
import { isOperationStep } from '@shared/document/step';
import { operationNamed } from '@shared/operations/registry';
import { withDefaults } from '@shared/operations/validation';
import type { AdjustmentMaker } from '../../common/layers/adjusting';
import { colorLookupLayer } from './color-lookup';
import * as colors from './colors';
import type { Counterpart, ReadAdjustment, Reading } from './counterpart';
import { gradientMapLayer } from './gradient-map';
import { hueSaturationLayer } from './hue-saturation';
import * as tones from './tones';

const COUNTERPARTS: {
  readonly [Type in AdjustmentLayer['type']]: Counterpart<Extract<AdjustmentLayer, { type: Type }>>;
} = {
  levels: tones.levelsLayer,
  curves: tones.curvesLayer,
  exposure: tones.exposureLayer,
  'brightness/contrast': tones.brightnessLayer,
  posterize: tones.posterizeLayer,
  threshold: tones.thresholdLayer,
  'hue/saturation': hueSaturationLayer,
  invert: colors.invertLayer,
  vibrance: colors.vibranceLayer,
  'color balance': colors.colorBalanceLayer,
  'selective color': colors.selectiveColorLayer,
  'channel mixer': colors.channelMixerLayer,
  'photo filter': colors.photoFilterLayer,
  'black & white': colors.blackAndWhiteLayer,
  'gradient map': gradientMapLayer,
  'color lookup': colorLookupLayer,
};

/** Undefined if there is no such operation. */
export async function fromPsdAdjustment(
  given: AdjustmentLayer,
  reading: Reading,
): Promise<Required<ReadAdjustment> | undefined> {
  const counterpart = COUNTERPARTS[given.type] as Counterpart | undefined;
  const read = await counterpart?.read(given, reading);
  // Inks and Lab are adjusted here as the colours that they became.
  const isConverted = reading.model === 'cmyk' || reading.model === 'lab';
  return read && { edits: read.edits, exact: (read.exact ?? true) && !isConverted };
}

export const toPsdAdjustment: AdjustmentMaker = async (steps, adjusting) => {
  const on = steps.filter(({ enabled }) => enabled);
  if (!on.every(isOperationStep) || on.some(({ mask }) => mask)) return undefined;
  const edits = on.map(({ op, values }) => ({
    op,
    values: withDefaults(operationNamed(op), values),
  }));
  const all = edits.flatMap(({ values }) => Object.values(values));
  if (all.some((value) => typeof value === 'object')) return undefined;
  for (const counterpart of Object.values(COUNTERPARTS)) {
    const written = await counterpart.write(edits, adjusting);
    if (written) return written;
  }
  return undefined;
};
