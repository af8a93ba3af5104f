import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSheet } from '@main/jobs/fields/read-sheet';
import { fillFields } from '@shared/files/fields/fill';
import { fillEdit } from '@shared/files/fields/fill-edit';
import { matchRows } from '@shared/files/fields/match-rows';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { temporaryFolder } from '../support/paths';

const folder = temporaryFolder();

function sheetWith(contents, name = 'a.csv') {
  writeFileSync(join(folder, name), contents);
  return readSheet(join(folder, name));
}

/** What each file gets, or the message that it fails with. */
async function fill(contents, use, names = ['mug.jpg'], name = undefined) {
  const files = names.map((relative) => ({ path: `/home/ann/shop/${relative}`, relative }));
  const { values } = matchRows(await sheetWith(contents, name), files);
  return files.map((file) => {
    try {
      return typeof use === 'string' ? fillFields(use, values.get(file)) : use(values.get(file));
    } catch (error) {
      return error.message;
    }
  });
}

describe('a CSV file', () => {
  test.each([
    ['commas', 'file,title,price\nmug.jpg,Café,"12,50"\n'],
    ['semicolons', 'file;title;price\r\nmug.jpg;Café;12,50\r\n'],
    ['tabs and old line ends', 'file\tnote\ttitle\tprice\rmug.jpg\t\tCafé\t12,50'],
    ['a hint', '\ufeffsep=|\nfile|title|price\nmug.jpg|Café|12,50'],
    [
      'a title and gaps',
      'File;list.csv;\nPrices, spring, 2026;;\n;;\n\n;File;Title;Price\n\n;;;\n;mug.jpg;Café;12,50',
    ],
    ['a title with a quote', '"Best" 12" mugs\nfile;title;price\nmug.jpg;Café;12,50'],
    ['spaces and capitals', ' FILE , Title, "PRICE"\n MUG.JPG , Café\u00a0, "12,50"'],
    ['quotes on all', '"file";"title";"price"\n"mug";"Café";"12,50"'],
    [
      'a row twice, and its header',
      'file;title;price\nmug.jpg;Café;12,50\nfile;title;price\nmug.jpg;Café;12,50',
    ],
    ['trailing commas', 'Filename,title,price\nmug.jpg,Café,"12,50",\n'],
    ['UTF-16', Buffer.from('\ufefffile\ttitle\tprice\r\nmug.jpg\tCafé\t12,50\r\n', 'utf16le')],
    ['Windows’ encoding', Buffer.from('file;title;price\nmug.jpg;Café;12,50', 'latin1')],
  ])('may have %s', async (_, contents) =>
    expect(await fill(contents, '{data.title} {data.price}')).toEqual(['Café 12,50']),
  );

  test.each([
    [
      'file,price\nmug.jpg,12,50',
      'a.csv, line 2: "price" cannot be told, since the line has 3 cells',
    ],
    ['file,price,note\na,1,\nmug.jpg,12,50,', 'line 3: "price" cannot be told'],
    ['sep=;\nfile;note;price\na;"x\ny";1\n\nmug.jpg;;', 'line 6: "price" is empty.'],
    ['file,price\nmug.jpg,#N/A', 'line 2: "price" holds the error #N/A.'],
    ['file,price,Price\nmug.jpg,1,2', 'is the name of two columns'],
    ['file,price\nmug.jpg,1\nMUG.jpg,2', 'line 2: "price" differs from that in a.csv, line 3'],
    ['file,price\nmug.jpg,"1\nb.jpg,"2"', 'line 2: "price" has a quote that is not closed.'],
    ['file,price\nmug.png,1', 'a.csv has no row for this file.'],
  ])('%j gives no price', async (contents, message) =>
    expect((await fill(contents, '{data.price}'))[0]).toContain(message),
  );

  test.each([
    ['', 'a.csv is empty.'],
    ['Photo;Price\na;1', 'a.csv has no column "file". Line 1 has "Photo", "Price".'],
    ['file,price\na,1\nb,"2\nc,3', 'a.csv, line 3 has a quote that is not closed.'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'it is an .xls file, or has a password'],
    [zipSync({ 'Index/Document.iwa': new Uint8Array(1) }), 'is not an Excel workbook'],
  ])('%j is refused', (contents, message) => expect(sheetWith(contents)).rejects.toThrow(message));

  test.each([
    ['file;n\nmug.jpg;1,250\nb;0,5', 1.25],
    ['file;n\nmug.jpg;1.250\nb;0,5', 1250],
    ['file,n\nmug.jpg,1.250', 1.25],
    ['file;n\nmug.jpg;1.250', 'a.csv, line 2: "1.250" could be 1.25 or 1250.'],
  ])('%j has the number %j', async (contents, number) => {
    const factor = (values) =>
      fillEdit(parseEditText('shrink:factor={data.n}'), values).values.factor;
    expect(await fill(contents, factor)).toEqual([number]);
  });
});

describe('a row', () => {
  const NONE = 'a.csv has no row for this file.';
  const SHARED = expect.stringContaining('Write the folder before "a.jpg"');

  test.each([
    [
      ['a', 'a.png'],
      ['a.jpg', 'a.CR2', 'a.png'],
      ['0', '0', '1'],
    ],
    [
      ['a.jpeg', 'v1.2', '12', 'e\u0301'],
      ['a.JPG', 'v1.2.png', '0012.jpg', 'é.jpg'],
      ['0', '1', '2', '3'],
    ],
    [
      ['red/a.jpg', '.\\blue\\a.jpg'],
      ['blue/a.jpg', 'red/a.jpg', 'green/a.jpg', 'a.jpg'],
      ['1', '0', NONE, NONE],
    ],
    [['red/a.jpg'], ['red/a.jpg', 'blue/a.jpg'], ['0', NONE]],
    [['a.jpg'], ['a.jpg', 'old/a.jpg'], ['0', NONE]],
    [
      ['a.jpg', 'b.jpg'],
      ['red/a.jpg', 'blue/a.jpg', 'red/b.jpg'],
      [SHARED, SHARED, '1'],
    ],
    [
      ['C:\\Old\\a.jpg', 'C:\\Old\\red\\a.jpg'],
      ['a.jpg', 'red/a.jpg'],
      ['0', '1'],
    ],
    [
      ['b.jpg', 'red/a.jpg', 'D:\\Old\\c.jpg'],
      ['a.jpg', 'b.jpg', 'c.jpg'],
      [NONE, '0', '2'],
    ],
    [
      ['/x/red/a.jpg', '/x/shop/b.jpg'],
      ['a.jpg', 'b.jpg'],
      [NONE, '1'],
    ],
    [['https://example.org/i/a%20b.jpg?v=2'], ['a b.jpg'], ['0']],
  ])('among %j is found for %j', async (rows, files, found) => {
    const contents = ['file,n', ...rows.map((file, place) => `${file},${place}`)].join('\n');
    expect(await fill(contents, '{data.n}', files)).toEqual(found);
  });
});

function workbook(tabs, properties = '') {
  const xml = (root, body) =>
    strToU8(
      `<?xml version="1.0"?><${root} xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" xmlns:r="${RELATIONS}">${body}</${root}>`,
    );
  const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const links = (...all) =>
    xml(
      'Relationships',
      all
        .map(
          ([type, target], id) =>
            `<Relationship Id="r${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
        )
        .join(''),
    );
  const cell = (value, column, row) => {
    const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
    if (typeof value === 'string') return `<c ${place} t="inlineStr"><is><t>${value}</t></is></c>`;
    return value ? `<c ${place} ${value[0]}>${value[1]}</c>` : '';
  };
  const sheets = tabs.map(({ rows, after = '' }, id) => {
    const lines = rows.map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((value, column) => cell(value, column, row)).join('')}</row>`,
    );
    return [
      `xl/worksheets/${id}.xml`,
      xml('worksheet', `<sheetData>${lines.join('')}</sheetData>${after}`),
    ];
  });
  const listed = tabs.map(
    ({ state = 'visible' }, id) =>
      `<sheet name="Tab ${id}" sheetId="${id + 1}" state="${state}" r:id="r${id}"/>`,
  );
  const formats =
    '<numFmt numFmtId="164" formatCode="&quot;€&quot;#,##0.00_)"/><numFmt numFmtId="165" formatCode="#,##0.00\\ [$€-407]"/>';
  const styles = [0, 164, 14, 165].map((id) => `<xf numFmtId="${id}" applyNumberFormat="1"/>`);
  return zipSync({
    '_rels/.rels': links(['officeDocument', 'xl/workbook.xml']),
    'xl/_rels/workbook.xml.rels': links(
      ...tabs.map((_, id) => ['worksheet', `worksheets/${id}.xml`]),
      ['styles', 'styles.xml'],
    ),
    'xl/workbook.xml': xml('workbook', `${properties}<sheets>${listed.join('')}</sheets>`),
    'xl/styles.xml': xml(
      'styleSheet',
      `<numFmts>${formats}</numFmts><cellXfs>${styles.join('')}</cellXfs>`,
    ),
    ...Object.fromEntries(sheets),
  });
}

describe('a workbook', () => {
  const number = (value, style = 0) => [`s="${style}"`, `<v>${value}</v>`];
  const read = (tabs, names, properties) =>
    fill(workbook(tabs, properties), '{data.a}', names, 'a.xlsx');

  test('gives what Excel shows', async () => {
    const cells = [
      [number(1234.5, 1), '€1,234.50'],
      [number(1234.5, 3), '1.234,50 €'],
      [number(45443, 2), '2024-05-31'],
      [number(4006381333931), '4006381333931'],
      [['', '<f>0.1+0.2</f><v>0.30000000000000004</v>'], '0.3'],
      ['=1+1 &amp; &lt;b&gt;', '=1+1 & <b>'],
      [['t="e"', '<v>#REF!</v>'], 'a.xlsx, row 8: "a" holds the error #REF!.'],
      [['', '<f>1+1</f>'], expect.stringContaining('row 9: "a" is a formula with no result')],
    ];
    const rows = [['File', 'A'], ...cells.map(([cell], place) => [number(place), cell])];
    const names = cells.map((_, place) => `${place}.jpg`);
    expect(await read([{ rows }], names)).toEqual(cells.map(([, shown]) => shown));
  });

  test('has its rows on any tab that shows, under a title and in merged cells', async () => {
    const tabs = [
      { rows: [['This document was exported from Numbers.']] },
      {
        rows: [
          ['Table 1'],
          [],
          [undefined, 'file', 'a'],
          [undefined, 'x', 'Mugs'],
          [undefined, 'y'],
        ],
        after: '<mergeCells><mergeCell ref="C4:C5"/></mergeCells>',
      },
      {
        rows: [
          ['a', 'file'],
          ['Bowls', 'z'],
        ],
      },
      {
        state: 'hidden',
        rows: [
          ['file', 'a'],
          ['x', 'Old'],
        ],
      },
    ];
    expect(await read(tabs, ['x.jpg', 'y.jpg', 'z.jpg'])).toEqual(['Mugs', 'Mugs', 'Bowls']);
  });

  test.each(['1', 'true'])('may count its days from 1904 (%s)', async (flag) => {
    const rows = [
      ['file', 'a'],
      ['x', number(43981, 2)],
    ];
    expect(await read([{ rows }], ['x.jpg'], `<workbookPr date1904="${flag}"/>`)).toEqual([
      '2024-05-31',
    ]);
  });
});
