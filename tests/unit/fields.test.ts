import { NameBook } from '@shared/files/batch/name-book';
import { checkFields } from '@shared/files/fields/check-columns';
import { fieldExamples } from '@shared/files/fields/examples';
import { fillFields, noticeOfUnknown } from '@shared/files/fields/fill';
import { fillDocument, textsOfDocument } from '@shared/files/fields/fill-document';
import { fillEdit } from '@shared/files/fields/fill-edit';
import { inOrderTaken } from '@shared/files/fields/order';
import { checkTemplate, expandTemplate } from '@shared/files/output/name-template';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { referencesOf } from '@shared/files/recipe/recipe';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const rowOf = (cells) => ({
  place: 'prices.csv, line 7',
  cells: Object.fromEntries(
    Object.entries(cells).map(([key, cell]) => [
      key,
      cell.text === undefined ? { text: cell } : cell,
    ]),
  ),
});
const VALUES = {
  ...{ name: 'mug', ext: 'JPG', folder: 'red', index: 7, width: 40, height: 30 },
  // No clock in central Europe showed this time.
  taken: '2024-03-31T02:03:09',
  camera: 'Canon EOS R6',
  row: rowOf({ 'unit price': '12,50 €', note: '', sku: '42' }),
};

describe('text', () => {
  test.each([
    ['{folder}/{name}.{ext} {index:3} {width}×{height}', 'red/mug.JPG 007 40×30'],
    ['{date} {time} {camera}', '2024-03-31 02:03:09 Canon EOS R6'],
    ["{date:EEEE, do MMMM yy 'at' h a}", 'Sunday, 31st March 24 at 2 AM'],
    ['{data.Unit  Price} { Data.sku:4}', '12,50 € 0042'],
    ['[{data.note|}{data.note|none}{name|x}]', '[nonemug]'],
    ['{{name}} {{{name}}} {{data.sku}}', '{name} {mug} {data.sku}'],
  ])('%s is filled', (text, filled) => expect(fillFields(text, VALUES)).toBe(filled));

  test.each([
    '{',
    '}{',
    '{}',
    '{{}}',
    '{{x}}',
    '{Name}',
    '{name:x}',
    '{data}',
    '{"a": {"b": 1}}',
    '{constructor}',
  ])('%s has no field, and stays', (text) => expect(fillFields(text, VALUES)).toBe(text));

  test('takes any value as it is', () => {
    const unit = fc.constantFrom('{name}', '{{', '}', '$&', "$'", '<b>', '=1+1', '\\', '|');
    const holds = (text) =>
      void expect(fillFields('{data.a}{index}', { index: 1, row: rowOf({ a: text }) })).toBe(
        `${text}1`,
      );
    fc.assert(fc.property(fc.string({ unit, minLength: 1 }), holds), { seed: 1 });
  });

  test.each([
    ['{data.note}', VALUES, 'prices.csv, line 7: "note" is empty.'],
    ['{data.constructor}', VALUES, 'is empty'],
    ['{data.note}', { whyNoRow: 'No row.' }, 'No row.'],
    ['{data.note}', {}, 'needs a spreadsheet'],
    ['{date:YYYY}', VALUES, 'the year is yyyy'],
    ['{date:yyyy-mm-dd}', VALUES, 'the month is MM'],
    ['{date:yyyyTHH}', VALUES, "as 'T'"],
  ])('%s never gives a gap', (text, values, message) =>
    expect(() => fillFields(text, values)).toThrow(message),
  );

  test('says when a stand-in is used', () => {
    expect(fillFields('{date:yyyy} {camera} {time|?}', {})).toBe('undated unknown camera ?');
    expect(noticeOfUnknown(['{camera}'], {}).code).toBe('field-unknown');
    expect(noticeOfUnknown(['{camera|}', '{name}'], {})).toBeUndefined();
  });

  test.each([
    ['{data.prise}', 'It has "file", "Price".'],
    ['{price} €', 'A column is written as {data.Price}.'],
    ['{{name}} {data.price', 'is not a field'],
  ])('%s is refused before a run', (text, message) =>
    expect(() => checkFields([text], { name: 'a.csv', columns: ['file', 'Price'] })).toThrow(
      message,
    ),
  );

  test('has an example of each field, which is legal in a name', () => {
    for (const { field, example } of fieldExamples()) {
      checkTemplate(field);
      expect(example).toMatch(/^[^{}]+$/);
    }
  });
});

describe('a name', () => {
  test.each([
    ['../../etc', '_._.._etc'],
    ['a\\b: "c"?\nd', 'a_b- _c__ d'],
    ['.lozenge-record', '_lozenge-record'],
    ['NUL', 'NUL_'],
    ['blue mug.JPG', 'blue mug'],
    ['v1.2', 'v1.2'],
  ])('takes %j as %j', (text, name) =>
    expect(expandTemplate('{data.a}', { row: rowOf({ a: text }) })).toBe(name),
  );

  test('has folders only where its template says', () => {
    expect(expandTemplate('{date:yyyy/MM}/{time}', VALUES)).toBe('2024/03/02-03-09');
  });

  test('that several want is numbered from 1, and in a watch from 2', () => {
    const wanted = (input, stem = 'day') => ({ input, stem, extension: 'jpg' });
    const all = [wanted('a'), wanted('b', 'other'), wanted('c'), wanted('d', 'day-2')];
    expect(new NameBook().assign(all)).toEqual([
      'day-1.jpg',
      'other.jpg',
      'day-3.jpg',
      'day-2.jpg',
    ]);
    const book = new NameBook();
    expect(['a', 'b'].flatMap((input) => book.assign([wanted(input)]))).toEqual([
      'day.jpg',
      'day-2.jpg',
    ]);
  });
});

describe('a parameter', () => {
  const fill = (edit, cell) => fillEdit(parseEditText(edit), { row: rowOf({ a: cell }) })?.values;

  test.each([
    ['rotate:angle={data.a}', '−1,5°', { angle: -1.5 }],
    ['rotate:angle={data.a}', { text: '1,250', decimal: ',' }, { angle: 1.25 }],
    ['rotate:angle={data.a}', { text: '1.3', number: 1.25 }, { angle: 1.25 }],
    ['rotate:angle={data.a}', '(1.5)', { angle: -1.5 }],
    ['rotate:angle={data.a}', '１．５-', { angle: -1.5 }],
    ['resize:width={data.a}', '1.200', { width: 1200 }],
    ['resize:width={data.a}', '1\u202f200 px', { width: 1200 }],
    ['resize:width={data.a}%', '12,5', { width: '12.5%' }],
    ['resize:width={data.a}', { text: '7%', number: 0.07 }, { width: '7%' }],
    ['text:text=a,opacity={data.a}', '50 %', { text: 'a', opacity: 0.5 }],
    ['text:text=a,bold={data.a}', 'WAHR', { text: 'a', bold: true }],
    ['text:text={data.a}', '1,50,size=9', { text: '1,50,size=9' }],
    ['flip:axis={data.a}', 'Vertical', { axis: 'vertical' }],
    ['flip:axis={data.a|}', '', {}],
    ['text:text={data.a|}', '', undefined],
    ['inset:source=logos/{data.a}.png', 'b\\c', { source: 'logos/b/c.png' }],
  ])('%s takes %j', (edit, cell, values) => expect(fill(edit, cell)).toEqual(values));

  test.each([
    ['resize:width={data.a}', '1,000', 'line 7: "1,000" could be 1000 or 1.'],
    ['rotate:angle={data.a}', 'left', 'line 7: rotate: angle must be a number'],
    ['rotate:angle={data.a}', '{data.a}', 'must be a number'],
    ['inset:source=logos/{data.a}', '../a.png', 'would lead out of its folder'],
    ['inset:source={data.a}', '/a.png', 'would lead out of its folder'],
    ['rotate:angel={data.a}', '1', 'Did you mean "angle"?'],
    ['text:text={data.a},opacity=7', '1', 'opacity must be'],
    ['pad:margin={width}', '1', 'cannot depend on the size'],
  ])('%s refuses %j', (edit, cell, message) => expect(() => fill(edit, cell)).toThrow(message));
});

test('a recipe keeps its spreadsheet, order and fields', () => {
  const json = {
    ...{ version: 1, data: 'a.csv', sort: 'taken' },
    operations: [{ op: 'inset', source: '{data.logo}', opacity: '{data.opacity}' }],
    outputs: [{ caption: '{data.title}', keywords: ['a', 'b'], dpi: 300, keepDates: true }],
  };
  const recipe = recipeFromText(JSON.stringify(json));
  expect(JSON.parse(formatRecipe(recipe))).toEqual(json);
  expect(referencesOf(recipe)).toEqual(['a.csv']);
});

test('a document is filled where it shows, and styles stay on their letters', () => {
  const layer = (id, rest) => ({ id, kind: 'text', visible: true, steps: [], ...rest });
  const step = { id: 's', op: 'text', enabled: true, values: { text: '{index}' } };
  const hidden = layer('h', {
    kind: 'group',
    visible: false,
    layers: [layer('n', { text: '{data.none}' })],
  });
  const price = layer('p', {
    text: '{name}: {data.sku}!',
    runs: [{ start: 8, end: 18, bold: true }],
    steps: [step],
  });
  const document = { layers: [hidden, layer('g', { kind: 'group', layers: [price] })] };
  expect(textsOfDocument(document)).toEqual([price.text, '{index}']);
  const { layers } = fillDocument(document, VALUES);
  expect(layers[0]).toBe(hidden);
  expect(layers[1].layers[0]).toMatchObject({
    text: 'mug: 42!',
    runs: [{ start: 5, end: 7, bold: true }],
    steps: [{ values: { text: '7' } }],
  });
});

test('the time taken counts fractions, and zones if all have one', () => {
  const order = (...stamps) =>
    inOrderTaken([...stamps.keys()], (place) => {
      const exactlyTaken = stamps[place] && `2024-05-31T${stamps[place]}`;
      return { exactlyTaken, dateTaken: null };
    });
  expect(order(undefined, '10:00:00.5', '10:00:00.25', undefined, '09:00:00')).toEqual([
    4, 2, 1, 0, 3,
  ]);
  expect(order('10:00:00+00:00', '11:00:00+02:00')).toEqual([1, 0]);
  expect(order('10:00:00', '11:00:00+02:00')).toEqual([0, 1]);
});
