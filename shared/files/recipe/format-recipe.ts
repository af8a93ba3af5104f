import type { Edit } from '../../operations/declaring/operation';
import { hasPlainOutput, RECIPE_VERSION, type Recipe } from './recipe';

function editsAsJson(edits: readonly Edit[]): object[] {
  return edits.map(({ op, values }) => ({ op, ...values }));
}

/** The JSON that `parseRecipe` reads back. */
export function formatRecipe(recipe: Recipe, indent = 2): string {
  const { name, description, read } = recipe;
  const outputs = recipe.outputs.map(({ name, options, operations }) => ({
    name,
    ...options,
    operations: operations.length > 0 ? editsAsJson(operations) : undefined,
  }));
  const json = {
    version: RECIPE_VERSION,
    name,
    description,
    ...read,
    data: recipe.data,
    sort: recipe.sort,
    operations: editsAsJson(recipe.operations),
    outputs: hasPlainOutput(recipe) ? undefined : outputs,
  };
  return JSON.stringify(json, null, indent);
}
