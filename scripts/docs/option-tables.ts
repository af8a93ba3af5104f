import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectRoot } from '@main/system/runtime/locations';
import { MERGE_OPTIONS } from '@shared/files/batch/merge';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { fieldExamples } from '@shared/files/fields/examples';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import type { Option, OptionTable } from '@shared/files/options/declaration';
import { argumentOf, defaultInWords, flagOf } from '@shared/files/options/wording';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import { formatted, table } from './markdown';

const TABLES: Readonly<Record<string, OptionTable>> = {
  OUTPUT_OPTIONS,
  READ_OPTIONS,
  BATCH_OPTIONS,
  MERGE_OPTIONS,
  DATA_OPTIONS,
};

/** A comment that names a table, and the rows after it. */
const MARKED_TABLE = /(<!-- Written by "npm run docs" from (\w+)\. -->\n\n)(?:\|.*\n)+/g;

export const OPTION_PAGES = ['command-line.md', 'batch.md', 'merge.md', 'fields.md'].map((name) =>
  join(projectRoot, 'docs', name),
);

function rowOf([name, option]: [string, Option]): string[] {
  const flags = [[flagOf(name), argumentOf(option)].filter(Boolean).join(' ')];
  if (option.type === 'switch' && option.opposite) flags.push(flagOf(`no-${name}`));
  const meaning = [
    option.description,
    option.type === 'patterns' && 'May be repeated.',
    option.see && `See ${option.see}.`,
  ];
  return [
    flags.map((flag) => `\`${flag}\``).join(', '),
    defaultInWords(option) ?? '',
    meaning.filter(Boolean).join(' '),
  ];
}

function fieldTable(): string {
  const rows = fieldExamples().map(({ field, explanation, example }) => [
    `\`${field}\``,
    explanation,
    example,
  ]);
  return table(['Field', 'Meaning', 'Example'], ...rows);
}

/** The page, with each marked table written from the declarations. */
export async function withOptionTables(path: string): Promise<string> {
  const page = (await readFile(path, 'utf8')).replace(
    MARKED_TABLE,
    (_, mark: string, name: string) => {
      if (name === 'FIELDS') return `${mark}${fieldTable()}\n`;
      const options = TABLES[name];
      if (!options) throw new Error(`${path} asks for ${name}, which is no table of options.`);
      return `${mark}${table(['Option', 'Default', 'Meaning'], ...Object.entries(options).map(rowOf))}\n`;
    },
  );
  return formatted(page, path);
}
