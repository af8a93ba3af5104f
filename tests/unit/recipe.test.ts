import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecipeFile } from '@main/jobs/recipe-file';
import { formatEditText, parseEditText } from '@shared/files/recipe/edit-text';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeJsonSchema } from '@shared/files/recipe/json-schema';
import { parseRecipe, recipeFromText } from '@shared/files/recipe/parse-recipe';
import { referencesOf } from '@shared/files/recipe/recipe';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { projectRoot } from '../support/paths';

const TEXT = `{
  "version": 1,
  "operations": [{ "op": "inset", "source": "café.png", "x": "3%" }],
  "outputs": [
    { "name": "{name}-thumb", "format": "webp", "maxBytes": "20 kB", "operations": [{ "op": "flip" }] }
  ]
}`;
const RECIPE = {
  operations: [{ op: 'inset', values: { source: 'café.png', x: '3%' } }],
  outputs: [
    {
      name: '{name}-thumb',
      options: { format: 'webp', maxBytes: 20_000 },
      operations: [{ op: 'flip', values: {} }],
    },
  ],
};

describe('a recipe', () => {
  test.each([
    ['plain', Buffer.from(TEXT)],
    ['with a byte order mark and CRLF', Buffer.from(`\ufeff${TEXT.replaceAll('\n', '\r\n')}`)],
    ['in UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
    ['in big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
    ['in Windows-1252', Buffer.from(TEXT, 'latin1')],
    [
      'with a comment and a trailing comma',
      Buffer.from(`// Mine\n${TEXT.replace(']\n}', '],\n}')}`),
    ],
    ['as it is written back', Buffer.from(formatRecipe(RECIPE))],
  ])('is read %s', (_, bytes) => {
    expect(parseRecipe(bytes, 'r.json')).toEqual(RECIPE);
  });

  test.each([
    [
      '"inset"',
      '"inste"',
      'r.json, line 3, column 18: There is no operation "inste". Did you mean "inset"?',
    ],
    ['"x"', '"opacty"', 'Did you mean "opacity"?'],
    [
      '"outputs"',
      '"output"',
      'line 4, column 3: a recipe has no "output". Did you mean "outputs"?',
    ],
    ['"version": 1,', '"version": 1', 'line 3, column 3: a comma is missing.'],
    ['"version": 1,', '"version": 2, "new": 1,', 'needs a newer Lozenge'],
    ['"version": 1,', '', 'needs "version": 1'],
    ['"x": "3%"', '"x": 1, "x": 2', '"x" is given twice'],
    ['"webp"', '"xyz"', '"format" must be one of png'],
    ['"webp"', '"xcf"', 'ico, pdf, psd, ora, lozenge, not "xcf"'],
    ['"20 kB"', 'null', '"maxBytes" must be a size'],
    ['{name}-thumb', '../{name}', 'line 5, column 15: The name "../{name}" would lead outside'],
    ['"3%"', '['.repeat(50_000), 'nested more than 16 deep'],
    ['{ "op": "flip" }', '{ "op": "flip" },'.repeat(257), 'at most 256 operations'],
    ['"3%"', `"${' '.repeat(2 ** 20)}"`, 'r.json is larger than a recipe may be'],
    [TEXT, ' \n', 'r.json is empty'],
    [TEXT, '[]', 'must be an object'],
  ])('is refused with the place and the cause (%#)', (from, to, message) => {
    expect(() => recipeFromText(TEXT.replace(from, to), 'r.json')).toThrow(message);
  });
});

describe('an operation as text', () => {
  test.each([
    ['flip', {}],
    ['fill:color=rgb(1, 2, 3),area=behind', { color: 'rgb(1, 2, 3)', area: 'behind' }],
    ['inset:source="a, b.png", x=0..200', { source: 'a, b.png', x: { from: 0, to: 200 } }],
    ["inset:source=Ann's (1.png,y=4", { source: "Ann's (1.png", y: 4 }],
    ['inset:source=C:\\a=b.png', { source: 'C:\\a=b.png' }],
  ])('%s', (text, values) => expect(parseEditText(text).values).toEqual(values));

  test('needs key=value', () => {
    expect(() => parseEditText('shrink:2')).toThrow('expected key=value at "2"');
  });

  test('keeps any file name through writing and reading', () => {
    const name = fc
      .string({ unit: fc.constantFrom(...`a,()'" =:\\\n`) })
      .filter((text) => text.trim());
    const keeps = (source) => {
      const edit = { op: 'inset', values: { source, x: 3 } };
      expect(parseEditText(formatEditText(edit))).toEqual(edit);
    };
    fc.assert(fc.property(name, keeps), { seed: 1, numRuns: 500 });
  });
});

describe('the recipes folder', () => {
  const folder = join(projectRoot, 'recipes');
  const json = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const published = json('schema/recipe.schema.json');
  const schema = z.fromJSONSchema(published);

  test('has a current schema: run "npm run schema" if not', () => {
    expect(published).toEqual(JSON.parse(JSON.stringify(recipeJsonSchema())));
  });

  test('has a schema that tells right from wrong', () => {
    const accepts = (text) => schema.safeParse(JSON.parse(text)).success;
    expect([TEXT, TEXT.replace('"x"', '"z"'), TEXT.replace('3%', 'wide')].map(accepts)).toEqual([
      true,
      false,
      false,
    ]);
  });

  test.each(readdirSync(folder).filter((name) => name.endsWith('.json')))(
    'has a valid %s',
    async (name) => {
      expect(schema.safeParse(json(name)).error).toBeUndefined();
      const recipe = await readRecipeFile(join(folder, name));
      expect(recipe.name).toBeTruthy();
      for (const path of referencesOf(recipe)) expect(readFileSync(path)).not.toHaveLength(0);
    },
  );
});
