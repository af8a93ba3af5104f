import type { AdjustmentLayer } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import type { Edit, Operation } from '@shared/operations/declaring/operation';
import type { Values } from '@shared/operations/declaring/parameters';
import type { ColorModel } from '@shared/pixels/color/color-space';
import type { Adjusting, WrittenAdjustment } from '../../common/layers/adjusting';
import type { Palette } from '../colors';

export interface Reading extends Palette {
  readonly model: ColorModel;
  /** Stores a file that an operation needs, and returns its reference. */
  addFile(name: string, bytes: Uint8Array): Promise<string>;
}

/** `exact` is false where the formula is not quite Photoshop's. */
export interface ReadAdjustment {
  readonly edits: Edit[];
  readonly exact?: boolean;
}

export const OTHER_WEIGHTS =
  'Photoshop weighs colours in another way, so these adjustments may look a little different';

type Soon<Result> = Result | undefined | Promise<Result | undefined>;

/** One of Photoshop's adjustments, and the operations that do the same. Undefined is for what has no match. */
export interface Counterpart<Given extends AdjustmentLayer = AdjustmentLayer> {
  read(given: Given, reading: Reading): Soon<ReadAdjustment>;
  /** The edits are those that are on, with their defaults. */
  write(edits: readonly Edit[], adjusting: Adjusting): Soon<WrittenAdjustment>;
}

export function oneEdit({ name }: Operation, values: Values): ReadAdjustment {
  return { edits: [{ op: name, values }] };
}

/** A writer for a layer that has this operation once, and nothing else. */
export function fromOnly(
  { name }: Operation,
  write: (values: Values, adjusting: Adjusting) => Soon<AdjustmentLayer>,
): Counterpart['write'] {
  return async ([only, ...others], adjusting) => {
    const adjustment =
      only?.op === name && others.length === 0 ? await write(only.values, adjusting) : undefined;
    return adjustment && { adjustment };
  };
}

/** The value of a parameter, from Photoshop's hundredths. */
export function fromPercent({ parameters }: Operation, name: string, percent: number = 0): Values {
  const parameter = parameters[name];
  if (parameter?.type !== 'number') throw new Error(`${name} is not a number.`);
  return { [name]: clamp(percent / 100 || 0, parameter.min, parameter.max) };
}

export function percentOf(value: unknown): number {
  return Math.round(Number(value) * 100);
}

export function joined(parts: readonly Values[]): Values {
  return Object.fromEntries(parts.flatMap((part) => Object.entries(part)));
}
