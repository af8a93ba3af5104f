import { UsageError } from '@shared/base/errors';
import { readCount, readOption } from '@shared/files/options/reading';
import { PLAIN_OUTPUT, readingFor, type Recipe } from '@shared/files/recipe/recipe';
import { parseRawLayout } from '@shared/imaging/volumes/raw-layout';
import type { ApplyJob } from '@shared/protocol/render';

const IF_EXISTS = { type: 'choice', choices: ['skip', 'overwrite'], description: '' } as const;

interface Given {
  readonly output?: string | undefined;
  readonly format?: unknown;
  readonly ifExists?: unknown;
  readonly recipeOutput?: unknown;
  readonly raw?: unknown;
}

/** One output of a recipe, for one picture. `spell` says what the user calls an option. */
export function applyJobOf(
  input: string,
  { operations, outputs, read, data }: Recipe,
  { output, format, ifExists, recipeOutput = 1, raw }: Given,
  spell: (name: string) => string,
): ApplyJob {
  if (input === '' || output === '') throw new UsageError('A file name is empty.');
  const chosen = outputs[readCount(spell('recipeOutput'), recipeOutput, outputs.length) - 1];
  const { operations: own, options } = chosen ?? PLAIN_OUTPUT;
  return {
    ...{ input, output, data },
    read: readingFor({ read, outputs: chosen ? [chosen] : [] }),
    operations: [...operations, ...own],
    // A file's name counts for more than a recipe's format.
    options: output !== undefined && format === undefined ? { ...options, format } : options,
    ifExists:
      ifExists === undefined
        ? undefined
        : (readOption(IF_EXISTS, ifExists, spell('ifExists')) as ApplyJob['ifExists']),
    raw: raw === undefined ? undefined : parseRawLayout(String(raw)),
  };
}
