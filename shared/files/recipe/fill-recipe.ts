import type { Size } from '../../base/geometry/rect';
import type { Edit } from '../../operations/declaring/operation';
import { fillEdits, textsOfEdit } from '../fields/fill-edit';
import type { FieldValues } from '../fields/values';
import { fillOptions, textsOfOptions } from '../output/fill-options';
import type { OutputOptions } from '../output/options';
import type { Recipe, RecipeOutput } from './recipe';

/** All that makes one file of a picture: the recipe's operations, an output's own, and its options. */
export interface Making {
  readonly operations: readonly Edit[];
  readonly options: OutputOptions;
  /** What it was filled from, which a template's text needs too. */
  readonly fields?: FieldValues | undefined;
}

export function makingOf(recipe: Recipe, { operations, options }: RecipeOutput): Making {
  return { operations: [...recipe.operations, ...operations], options };
}

/** The text that goes on the picture or into its metadata. */
export function textsOfMaking({ operations, options }: Making): string[] {
  return [...operations.flatMap(textsOfEdit), ...textsOfOptions(options)];
}

/** Throws a `UserError` if a field has no value, or one that its parameter does not take. */
export function fillMaking(making: Making, values: FieldValues, size?: Size): Making {
  const all = { ...values, ...size };
  return {
    operations: fillEdits(making.operations, all),
    options: fillOptions(making.options, all),
    fields: all,
  };
}
