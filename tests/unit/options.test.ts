import { readFileSync } from 'node:fs';
import { UsageError } from '@shared/base/errors';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { WRITABLE_FORMATS } from '@shared/files/formats/formats';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { readOptions } from '@shared/files/options/reading';
import { flagOf } from '@shared/files/options/wording';
import { batchFields } from '@shared/files/output/fields';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { batchChoicesSchema } from '@shared/protocol/batch';
import { expect, test } from 'vitest';
import { OPTION_PAGES, withOptionTables } from '../../scripts/docs/option-tables';

const ALL = { ...OUTPUT_OPTIONS, ...READ_OPTIONS, ...BATCH_OPTIONS };

test.each([
  ['format', '.JPG', 'jpg'],
  ['quality', ' 80', 80],
  ['lossless', 'false', false],
  ['maxBytes', '1.5 MB', 1_500_000],
  ['depth', '16', 16],
  ['matte', 'Red', 'red'],
  ['svgWidth', '400', 400],
  ['include', 'IMG_*', ['IMG_*']],
  ['shard', '2/8', { index: 2, count: 8 }],
])('%s is the same as text and as a value', (name, text, value) => {
  expect(readOptions(ALL, { [name]: text, other: 1 })).toEqual({ [name]: value });
  expect(readOptions(ALL, { [name]: value })).toEqual({ [name]: value });
});

test.each([
  [{ maxBytes: 0 }, 'maxBytes must be a size such as 200000, 200kB or 1.5MB, not 0.'],
  [{ depth: 12 }, 'depth must be 1, 8, 16 or 32, not 12.'],
  [{ toSrgb: null }, 'toSrgb must be true or false, not null.'],
  [{ svgWidth: 1.5 }, 'svgWidth must be a whole number from 1 to 262144, not 1.5.'],
  [{ shard: '3/2' }, 'shard must be I/N with I from 1 to N, such as 2/8, not "3/2".'],
  [{ watch: true, dryRun: true }, 'watch cannot go with dryRun.'],
])('%j is refused in the spelling of the caller', (given, message) => {
  expect(() => readOptions(ALL, given)).toThrow(UsageError);
  expect(() => readOptions(ALL, given)).toThrow(message);
  expect(() => readOptions(ALL, given, flagOf)).toThrow(`${flagOf(Object.keys(given)[0])} `);
});

test('every name that a format or an option gives is declared, and only once', () => {
  const names = [OUTPUT_OPTIONS, READ_OPTIONS, BATCH_OPTIONS].flatMap(Object.keys);
  expect(names).toEqual(Object.keys(ALL));
  const given = [
    ...WRITABLE_FORMATS.flatMap(({ options, optionLabels }) => [
      ...options,
      ...Object.keys(optionLabels ?? {}),
    ]),
    ...Object.values(ALL).flatMap(({ unless = [], conflicts = [] }) => [unless, conflicts].flat()),
  ];
  expect(given.filter((name) => !names.includes(name))).toEqual([]);
});

test('an output of a batch has the fields of its format, and those that are set', () => {
  const names = (values) => batchFields(values).map(({ name }) => name);
  expect(names({})).toEqual(expect.arrayContaining(['quality', 'maxBytes', 'metadata']));
  expect(names({ format: 'png' })).toContain('palette');
  expect(names({ format: 'png' })).not.toContain('quality');
  expect(names({ format: 'png', quality: 50 })).toContain('quality');
  expect(names({ format: 'webp', lossless: true })).not.toContain('quality');
});

test('the choices of the Batch window outlast a new option, and hold only what it shows', () => {
  const choices = batchChoicesSchema.parse({ recursive: true, dryRun: true });
  expect(choices).toMatchObject({ recursive: true, include: [], ifExists: 'auto' });
  expect(choices).not.toHaveProperty('dryRun');
});

test.each(OPTION_PAGES)('the manual has current tables of options (%#)', async (page) => {
  const written = readFileSync(page, 'utf8');
  expect(written).toContain('_OPTIONS. -->');
  expect(written, 'The page is stale: run "npm run docs"').toBe(await withOptionTables(page));
});
