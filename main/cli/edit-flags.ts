import type { Command } from 'commander';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import { addOptionFlags } from './option-flags';

export interface EditFlag {
  readonly kind: 'op' | 'recipe';
  readonly text: string;
}

/** The flags that `apply` and `batch` share, as typed. Options go by their own names. */
export interface EditFlags {
  /** `--op` and `--recipe`, in the order written. */
  readonly edits?: readonly EditFlag[];
  readonly name?: string;
  readonly [option: string]: unknown;
}

export function addEditFlags(command: Command): Command {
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
    );
  addOptionFlags(command.optionsGroup('Input:'), { data: DATA_OPTIONS.data, ...READ_OPTIONS });
  return addOptionFlags(command.optionsGroup("Output, overriding a recipe's:"), OUTPUT_OPTIONS);
}
