import type { Command } from 'commander';
import { flagOf, OUTPUT_OPTION_HELP, type OptionHelp } from '@shared/files/recipe/output-options';

export interface EditFlag {
  readonly kind: 'op' | 'recipe';
  readonly text: string;
}

/** The flags that `apply` and `batch` share, as typed. Output options go by their own names. */
export interface EditFlags {
  /** `--op` and `--recipe`, in the order written. */
  readonly edits?: readonly EditFlag[];
  readonly name?: string;
  readonly svgWidth?: string;
  readonly svgHeight?: string;
  readonly [option: string]: unknown;
}

export function addEditFlags(command: Command, { format }: { format: boolean }): Command {
  const edits: EditFlag[] = [];
  const collect = (kind: EditFlag['kind']) => (text: string) => void edits.push({ kind, text });
  command
    .setOptionValue('edits', edits)
    .optionsGroup('Edits, applied in the order written:')
    .option('--op <NAME:key=value,…>', 'An operation. It may be repeated.', collect('op'))
    .option(
      '--recipe <FILE>',
      'A recipe file, the name of a shipped one, or JSON. It may be repeated.',
      collect('recipe'),
    )
    .optionsGroup('Input:')
    .option('--svg-width <N>', 'The width in pixels at which to render SVG.')
    .option('--svg-height <N>', 'The height. With both, the drawing fits inside them.')
    .optionsGroup("Output, overriding a recipe's:");
  for (const [name, { value, description, opposite }] of Object.entries<OptionHelp>(
    OUTPUT_OPTION_HELP,
  )) {
    if (name === 'format' && !format) continue;
    command.option(value ? `${flagOf(name)} <${value}>` : flagOf(name), description);
    if (opposite) command.option(flagOf(`no-${name}`), opposite);
  }
  return command;
}
