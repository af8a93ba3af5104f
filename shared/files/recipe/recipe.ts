import { isPathWithFields } from '../fields/fill-edit';
import { READ_OPTIONS, type ReadOptions } from '../formats/read-options';
import { mapFileOptions } from '../options/declaration';
import { OUTPUT_OPTIONS, type OutputOptions } from '../output/options';
import { DATA_OPTIONS, type DataOptions } from './options';
import type { Edit } from '../../operations/declaring/operation';
import { isReference, type Parameter, type Value } from '../../operations/declaring/parameters';
import { operationNamed } from '../../operations/registry';

export const RECIPE_VERSION = 1;

export const RECIPE_LIMITS = { bytes: 2 ** 20, depth: 16, operations: 256, outputs: 32 } as const;

/** One of the files made from each input. */
export interface RecipeOutput {
  /** A name template. By default, the source's name. */
  readonly name?: string | undefined;
  /** Applied after the recipe's own. */
  readonly operations: readonly Edit[];
  readonly options: OutputOptions;
}

/** A stack of operations without a source, and what to write from it. */
export interface Recipe extends Readonly<DataOptions> {
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  readonly read?: ReadOptions | undefined;
  readonly operations: readonly Edit[];
  /** At least one. */
  readonly outputs: readonly RecipeOutput[];
}

export const PLAIN_OUTPUT: RecipeOutput = { operations: [], options: {} };

export function recipeOf(operations: readonly Edit[]): Recipe {
  return { operations, outputs: [PLAIN_OUTPUT] };
}

/** How its files are read. A PDF's pages are drawn at the resolution that the outputs are to have. */
export function readingFor({ read, outputs }: Pick<Recipe, 'read' | 'outputs'>): ReadOptions {
  const wanted = outputs.flatMap(({ options }) => options.dpi ?? []);
  if (wanted.length === 0 || read?.pdfDpi !== undefined) return read ?? {};
  return { ...read, pdfDpi: Math.min(Math.max(...wanted), READ_OPTIONS.pdfDpi.max) };
}

/** Whether it has one output, about which it says nothing. */
export function hasPlainOutput({ outputs }: Recipe): boolean {
  return JSON.stringify(outputs) === JSON.stringify([PLAIN_OUTPUT]);
}

/** The operations of both in order. Whatever else `second` says replaces what `first` said. */
export function joinRecipes(first: Recipe, second: Recipe): Recipe {
  const joined = {
    read: { ...first.read, ...second.read },
    data: second.data ?? first.data,
    sort: second.sort ?? first.sort,
    operations: [...first.operations, ...second.operations],
    outputs: (hasPlainOutput(second) ? first : second).outputs,
  };
  if (
    joined.outputs !== first.outputs ||
    first.outputs.every(({ operations }) => !operations.length)
  )
    return joined;
  // An output's own operations come after its recipe's, so what follows them must be its own too.
  const outputs = first.outputs.map((output) => ({
    ...output,
    operations: [...output.operations, ...second.operations],
  }));
  return { ...joined, operations: first.operations, outputs };
}

/** Changes every value that names a file. */
export function mapReferences(
  recipe: Recipe,
  change: (reference: string, parameter?: Parameter) => string,
): Recipe {
  const changeEdit = ({ op, values }: Edit): Edit => {
    const { parameters } = operationNamed(op);
    const entries = Object.entries(values).map(([name, value]): [string, Value] => {
      const parameter = parameters[name];
      return [name, parameter && isReference(parameter) ? change(String(value), parameter) : value];
    });
    return { op, values: Object.fromEntries(entries) };
  };
  return {
    ...mapFileOptions(DATA_OPTIONS, recipe, change),
    ...(recipe.read && { read: mapFileOptions(READ_OPTIONS, recipe.read, change) }),
    operations: recipe.operations.map(changeEdit),
    outputs: recipe.outputs.map((output) => ({
      ...output,
      operations: output.operations.map(changeEdit),
      options: mapFileOptions(OUTPUT_OPTIONS, output.options, change),
    })),
  };
}

/** The files that it names, each once. Those that a spreadsheet chooses are not known yet. */
export function referencesOf(recipe: Recipe): string[] {
  const references = new Set<string>();
  mapReferences(recipe, (reference) => {
    if (!isPathWithFields(reference)) references.add(reference);
    return reference;
  });
  return [...references];
}
