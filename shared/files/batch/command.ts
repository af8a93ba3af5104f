import { formatEditText } from '../recipe/edit-text';
import { formatRecipe } from '../recipe/format-recipe';
import { flagOf, OUTPUT_OPTION_HELP, OUTPUT_OPTION_NAMES } from '../recipe/output-options';
import type { Recipe } from '../recipe/recipe';
import type { BatchJob } from './job';

type Shell = 'posix' | 'powershell';

/** One argument, such that the shell expands nothing in it. */
export function quote(word: string, shell: Shell): string {
  if (/^(--[a-z-]*|-[a-z]|[\w/][\w./-]*)$/.test(word)) return word;
  if (shell === 'posix') return `'${word.replaceAll("'", String.raw`'\''`)}'`;
  // PowerShell takes curly quotes for quotes too.
  return `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

function flag(name: string, value: string | number | boolean | undefined): string[] {
  if (value === undefined || value === false) return [];
  return value === true ? [flagOf(name)] : [flagOf(name), String(value)];
}

/** Flags where they can say it all, and otherwise the recipe itself, so that no file is needed. */
function recipeArguments(recipe: Recipe): string[] {
  const [output, ...others] = recipe.outputs;
  const edits = [...recipe.operations, ...(output?.operations ?? [])].map(formatEditText);
  const unsayable = OUTPUT_OPTION_NAMES.some(
    (name) => output?.options[name] === false && !('opposite' in OUTPUT_OPTION_HELP[name]),
  );
  if (!output || others.length > 0 || edits.includes(undefined) || unsayable) {
    return flag('recipe', formatRecipe({ ...recipe, name: undefined, description: undefined }, 0));
  }
  const { svgWidth, svgHeight } = recipe;
  const settings = { name: output.name, ...output.options, svgWidth, svgHeight };
  return [
    ...edits.flatMap((edit) => flag('op', edit)),
    ...Object.entries(settings).flatMap(([name, value]) =>
      value === false ? [flagOf(`no-${name}`)] : flag(name, value),
    ),
  ];
}

/** The command that does the same as a job from the Batch window, whose paths are absolute. */
export function batchCommand(job: BatchJob, shell: Shell): string {
  const { paths, recursive, include, exclude } = job.sources;
  const words = [
    ...['lozenge', 'batch', ...paths, '-o', job.destination],
    ...flag('recursive', recursive),
    ...include.flatMap((pattern) => flag('include', pattern)),
    ...exclude.flatMap((pattern) => flag('exclude', pattern)),
    ...recipeArguments(job.recipe),
    ...flag('ifExists', job.ifExists !== 'auto' && job.ifExists),
    ...flag('watch', job.watch),
  ];
  return words.map((word) => quote(word, shell)).join(' ');
}
