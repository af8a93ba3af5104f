import { existsSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { chooseExportFiles } from '@main/app/handlers/export-folder';
import { Grants } from '@main/app/security/grants';
import { FORMATS } from '@shared/files/formats/table';
import {
  checkFileNames,
  exportOutputsSchema,
  fileNameOf,
} from '@shared/files/output/export-outputs';
import { nextOutput, sizeOfOutput, withTypedName } from '@shared/files/output/export-outputs';
import { sizeByRule } from '@shared/files/output/output-size';
import { expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';

const dialog = vi.hoisted(() => ({}));
vi.mock('electron', () => ({ dialog }));

const PICTURE = { width: 400, height: 300 };
const sized = (rule, numbers) => ({ size: { ...sizeByRule(rule), ...numbers }, choices: {} });
const nameOf = (output) =>
  fileNameOf(output, FORMATS[output.choices.format ?? 'png'], {
    ...sizeOfOutput(PICTURE, output.size),
    name: 'poster',
  });

test('a name tells the size until one is typed', () => {
  const outputs = [{ choices: { format: 'webp' } }];
  while (outputs.length < 7) outputs.push(nextOutput(outputs, outputs[0]));
  expect(outputs.map(nameOf).join(' ').replaceAll('.webp', '')).toBe(
    'poster poster@2x poster@3x poster@4x poster@0.5x poster@0.25x poster-7',
  );
  const square = sized('cover', { width: 500, height: 500 });
  const typed = withTypedName(square, ' web/{name}-{width}.JPG ');
  expect(
    [sized('longest', { width: 200 }), square, typed, withTypedName(typed, '')].map(nameOf),
  ).toEqual([
    'poster-200x150.png',
    'poster-500x500.png',
    'web/poster-500.jpg',
    'poster-500x500.jpg',
  ]);
  expect(() => withTypedName(square, '../up')).toThrow('outside');
});

test('two files cannot share a name, or leave the folder', () => {
  expect(() => checkFileNames(['a.png', 'a.jpg', 'A.png'])).toThrow('Two of the files');
  for (const name of ['../a.png', '/a.png', 'C:a.png', 'a.txt'])
    expect(() => checkFileNames([name])).toThrow('cannot be the name');
});

test('the list is remembered, apart from keeping the location', () => {
  const output = { ...sized('width', { width: 90 }), name: '{name}-s' };
  const stored = exportOutputsSchema.parse([
    { ...output, choices: { format: 'jpeg', quality: 70, metadata: 'keep' } },
  ]);
  expect(exportOutputsSchema.parse(JSON.parse(JSON.stringify(stored)))).toEqual([
    { ...output, choices: { format: 'jpeg', quality: 70 } },
  ]);
});

test.each([
  ['Cancel', []],
  ['Keep Both', ['a-3.png given', 'a-3@2x.png given', 'web/b-3.jpg given']],
  // The document's own file is asked about again.
  ['Replace', ['a.png none', 'a@2x.png given', 'web/b.jpg given']],
])('files that are there already: %s', async (answer, expected) => {
  const [folder, grants] = [temporaryFolder(), new Grants()];
  for (const name of ['a.png', 'a@2x.png', 'a-2.png']) writeFileSync(join(folder, name), 'old');
  dialog.showOpenDialog = async () => ({ filePaths: [folder] });
  dialog.showMessageBox = async (_, { buttons }) => ({ response: buttons.indexOf(answer) });
  const files = await chooseExportFiles(
    { grants, settings: { values: {}, change() {} } },
    undefined,
    {
      names: ['a.png', 'a@2x.png', 'web/b.jpg'],
      beside: grants.grant(join(folder, 'a.png')).grant,
    },
  );
  const described = files.map(
    async ({ path, grant }) =>
      `${relative(folder, path).replace('\\', '/')} ${await grants.writingConsent(grant, false)}`,
  );
  expect(await Promise.all(described)).toEqual(expected);
  expect(existsSync(join(folder, 'web'))).toBe(answer !== 'Cancel');
});
