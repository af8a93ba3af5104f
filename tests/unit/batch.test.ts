import { execFileSync } from 'node:child_process';
import { posix } from 'node:path';
import { Arrivals } from '@main/batch/arrivals';
import { quote } from '@shared/base/shell';
import { batchCommand } from '@shared/files/batch/command';
import { parseFileList, tidyListedPath } from '@shared/files/batch/file-list';
import { foldName, NameBook } from '@shared/files/batch/name-book';
import { checkTemplate, expandTemplate } from '@shared/files/output/name-template';
import { buildReport, formatReport, summarise } from '@shared/files/batch/report';
import { recipeOf } from '@shared/files/recipe/recipe';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });

describe('a name template', () => {
  test('is filled once, so a value is never read as a field', () => {
    const values = { name: '{index}$&', index: 7, taken: '2024-05-31T10:00:00' };
    expect(expandTemplate('{date}/{index:3}-{name}', values)).toBe('2024-05-31/007-{index}$&');
  });

  test.each([
    ['../{name}', 'outside'],
    ['a\\..\\..\\b', 'outside'],
    ['/tmp/{name}', 'outside'],
    ['C:{name}', 'outside'],
    ['{nmae}', 'Did you mean "name"?'],
    ['{constructor}', 'unknown field'],
    ['{name', 'brace'],
    ['{name}/', 'empty'],
    ['', 'empty'],
    ['a\0b', 'not allowed'],
  ])('%j is refused', (template, message) =>
    expect(() => checkTemplate(template)).toThrow(message),
  );

  test('stays inside whatever the values are', () => {
    const value = textOf('.', '/', 'a', ' ');
    const stays = (name, camera) => {
      const path = expandTemplate('{camera}/.{name}/{name}', { name, camera });
      expect(posix.normalize(path).split('/')).toHaveLength(3);
    };
    fc.assert(fc.property(value, value, stays), SEEDED);
  });
});

describe('clashing names', () => {
  const wanted = (input) => {
    const [stem, sourceExtension] = input.split('.');
    return { input, stem, sourceExtension, extension: 'webp' };
  };
  const assign = (...inputs) => new NameBook().assign(inputs.map(wanted));

  test('keep their source extension, also where only the case differs', () => {
    expect(assign('a.png', 'A.jpg', 'a.tiff', 'b.png')).toEqual([
      'a-png.webp',
      'A-jpg.webp',
      'a-tiff.webp',
      'b.webp',
    ]);
  });

  test('never displace a name that clashes with nothing', () => {
    expect(assign('a.png', 'a.jpg', 'a-png.gif')).toEqual([
      'a-png-2.webp',
      'a-jpg.webp',
      'a-png.webp',
    ]);
  });

  test('leave names that were given earlier alone', () => {
    const book = new NameBook();
    expect(['a.png', 'a.jpg'].flatMap((input) => book.assign([wanted(input)]))).toEqual([
      'a.webp',
      'a-jpg.webp',
    ]);
  });

  test('never survive, even with two outputs of one name', () => {
    const input = fc.tuple(
      textOf('a', 'A', '-png', '-2', 'é', 'e\u0301'),
      fc.constantFrom('png', 'jpg'),
    );
    const distinct = (inputs) => {
      const names = assign(...inputs.map((parts) => parts.join('.')));
      expect(new Set(names.map(foldName)).size).toBe(inputs.length);
    };
    fc.assert(fc.property(fc.array(input, { maxLength: 40, size: 'max' }), distinct), SEEDED);
  });
});

describe('a report', () => {
  const file = { outputs: [], status: 'skipped', message: '', bytesBefore: 5, bytesAfter: 0 };
  const reportOf = (...inputs) =>
    buildReport(
      inputs.map((input) => ({ ...file, input })),
      { passedOver: 0, seconds: 1, error: null, notices: [] },
    );

  test('as CSV has no formulas', () => {
    const csv = formatReport(reportOf('=1+1', '+a', '-a', '@a', ' =a', 'a",=b'), 'r.CSV');
    const cells = csv.split('\r\n').map((line) => line.replace(',"","skipped","",5,0,"",""', ''));
    expect(cells.slice(1, -1)).toEqual([
      `"'=1+1"`,
      `"'+a"`,
      `"'-a"`,
      `"'@a"`,
      `"' =a"`,
      `"a"",=b"`,
    ]);
  });

  test('says when nothing was written', () => {
    expect(summarise(reportOf('a', 'b'))).toBe('Nothing was written. 2 files skipped.');
  });
});

describe('a copied command', () => {
  test.skipIf(process.platform === 'win32')('reaches the program word for word', () => {
    const words = [
      "it's",
      '$HOME',
      '`a`',
      'a b',
      '*',
      '{a,b}',
      '~',
      '!x',
      'a\nb',
      '照片',
      '\\',
      '',
      '#',
    ];
    const script = `printf '%s\\0' ${words.map((word) => quote(word, 'posix')).join(' ')}`;
    expect(
      String(execFileSync('sh', ['-c', script]))
        .split('\0')
        .slice(0, -1),
    ).toEqual(words);
  });

  test('says what is switched off, since that is not the same as leaving it out', () => {
    const sources = { paths: ['/a'], recursive: false, include: [], exclude: [] };
    const commandWith = (options) => {
      const recipe = { operations: [], outputs: [{ operations: [], options }] };
      return batchCommand({ ...sources, destination: '/b', recipe, ifExists: 'auto' }, 'posix');
    };
    expect(commandWith({ lossless: false })).toBe('lozenge batch /a -o /b --no-lossless');
    expect(commandWith({ toSrgb: false })).toContain('"toSrgb":false');
  });

  test('holds the recipe itself when flags cannot', () => {
    const sources = { paths: ['C:\\Ann’s'], recursive: true, include: ['*.jpg'], exclude: [] };
    const { operations, outputs } = recipeOf([{ op: 'flip', values: {} }]);
    const recipe = {
      operations,
      outputs: [...outputs, { operations: [], options: { format: 'png' } }],
    };
    expect(
      batchCommand({ ...sources, destination: 'D:\\', recipe, ifExists: 'update' }, 'powershell'),
    ).toBe(
      `lozenge batch 'C:\\Ann’’s' -o 'D:\\' --recursive --include '*.jpg' --recipe ` +
        `'{"version":1,"operations":[{"op":"flip"}],"outputs":[{},{"format":"png"}]}' --if-exists update`,
    );
  });
});

test.each([
  Buffer.from('a b.png\n照片.png'),
  Buffer.from('\ufeff"a b.png"\r\n\r\n照片.png \r\n'),
  Buffer.from('\ufeffa b.png\r\n照片.png\r\n', 'utf16le'),
  Buffer.from('a b.png\0照片.png\0'),
])('a list of files is read as it was saved (%#)', (bytes) => {
  expect(parseFileList(bytes).map(tidyListedPath)).toEqual(['a b.png', '照片.png']);
});

test('a watched file is taken once it has stopped changing, and again if it changes', () => {
  const arrivals = new Arrivals();
  const looks = [
    [0, 0],
    [0, 5],
    [10, 6],
    [20, 7],
    [20, 8],
    [20, 9],
    [20, 20],
    [30, 21],
    [30, 23],
  ];
  const taken = looks.filter(
    ([size, seconds]) =>
      arrivals.settled([{ identity: 'a', size, stamp: `${size}` }], seconds * 1000).length,
  );
  expect(taken).toEqual([
    [20, 9],
    [30, 23],
  ]);
});
