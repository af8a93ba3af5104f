import { quote, type Shell } from '../../base/shell';
import { READ_OPTIONS } from '../formats/read-options';
import type { OptionTable } from '../options/declaration';
import { flagOf } from '../options/wording';
import { OUTPUT_OPTIONS } from '../output/options';
import { formatEditText } from '../recipe/edit-text';
import { formatRecipe } from '../recipe/format-recipe';
import type { Recipe } from '../recipe/recipe';
import type { BatchJob } from './job';
import { BATCH_OPTIONS, type BatchOption } from './options';

function flag(name: string, value: unknown): string[] {
  if (Array.isArray(value) && typeof value[0] === 'number') return [flagOf(name), value.join()];
  if (Array.isArray(value)) return value.flatMap((item) => flag(name, item));
  if (typeof value === 'boolean') return [flagOf(value ? name : `no-${name}`)];
  return typeof value === 'string' || typeof value === 'number'
    ? [flagOf(name), String(value)]
    : [];
}

/** Whether it switches off an option that has no `--no-` form. */
function isUnsayable(table: OptionTable, values: Readonly<Record<string, unknown>> = {}): boolean {
  return Object.entries(table).some(
    ([name, option]) => values[name] === false && !('opposite' in option),
  );
}

/** Flags where they can say it all, and otherwise the recipe itself, so that no file is needed. */
function recipeArguments(recipe: Recipe): string[] {
  const [output, ...others] = recipe.outputs;
  const edits = [...recipe.operations, ...(output?.operations ?? [])].map(formatEditText);
  const unsayable =
    isUnsayable(OUTPUT_OPTIONS, output?.options) || isUnsayable(READ_OPTIONS, recipe.read);
  if (!output || others.length > 0 || edits.includes(undefined) || unsayable) {
    return flag('recipe', formatRecipe({ ...recipe, name: undefined, description: undefined }, 0));
  }
  const { data, sort } = recipe;
  const settings = { data, sort, op: edits, name: output.name, ...output.options, ...recipe.read };
  return Object.entries(settings).flatMap(([name, value]) => flag(name, value));
}

function sectionArguments(job: BatchJob, section: BatchOption['section']): string[] {
  return Object.entries<BatchOption>(BATCH_OPTIONS).flatMap(([name, option]) => {
    const value: unknown = Reflect.get(job, name);
    return option.section === section && value !== option.default ? flag(name, value) : [];
  });
}

/** The command that does the same as a job from the Batch window, whose paths are absolute. */
export function batchCommand(job: BatchJob, shell: Shell): string {
  const words = [
    ...['lozenge', 'batch', ...job.paths, '-o', job.destination],
    ...sectionArguments(job, 'sources'),
    ...recipeArguments(job.recipe),
    ...sectionArguments(job, 'destination'),
  ];
  return words.map((word) => quote(word, shell)).join(' ');
}
