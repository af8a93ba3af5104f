import { statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readImageHeader } from '@main/formats';
import { afterAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { namesIn, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';

const root = temporaryFolder();
const at = (name) => join(root, name);
const DATE = new Date('2020-01-02T03:04:05Z');
let app;

afterAll(() => app?.quit());

async function type(place, label, text) {
  await place.getByRole('textbox', { name: label, exact: true }).fill(text);
  await place.getByRole('textbox', { name: label, exact: true }).press('Tab');
}

test('Export and a batch write credits, and a parameter comes from the spreadsheet', async () => {
  await writePictures(at('in'), ['a.png', 'b.png']);
  utimesSync(at('in/a.png'), DATE, DATE);
  writeFileSync(at('rows.csv'), 'Spring\nFile;Title;Factor\nA;Mug;1,5\nb;Bowl;4');
  app = await launchApp({ env: { LOZENGE_CACHE: temporaryFolder() } });
  await app.open(at('in/a.png'));
  await app.menu('operation.shrink');

  await app.menu('file.export');
  const dialog = app.page.getByRole('dialog');
  await type(dialog, 'Copyright', '© Zoë, {name}');
  await type(dialog, 'Keywords', 'red, mug');
  await type(dialog, 'Resolution', '300');
  await dialog.getByLabel('Keep the file’s date').check();
  await app.dialogs.save(at('copy.png'));
  await dialog.getByRole('button', { name: 'Export…' }).click();
  await app.page.getByText('Exported copy.png').waitFor();
  const { metadata } = (await readImageHeader(at('copy.png'))).header;
  expect(metadata.xmp).toMatch(/>© Zoë, a<.*>red<.*>mug</);
  expect(metadata.resolution).toEqual({ x: 300, y: 300 });
  expect(statSync(at('copy.png')).mtime).toEqual(DATE);

  const opening = app.electron.waitForEvent('window', { timeout: 90_000 });
  await app.menu('batch.processFolder');
  const window = await opening;
  window.on('pageerror', (error) => app.pageErrors.push(error));
  const button = (name) => window.getByRole('button', { name, exact: true });
  for (const [name, path] of [
    ['Add Folder…', 'in'],
    ['Choose Destination…', 'out'],
    ['Spreadsheet: None', 'rows.csv'],
  ]) {
    await app.dialogs.open(at(path));
    await button(name).click();
  }
  await window.getByRole('list', { name: 'Operations' }).getByText('Shrink').click();
  await button('Take Factor from the spreadsheet').click();
  await type(window, 'Name', '{data.title}');
  await window.getByRole('button', { name: /^Metadata and colour/ }).click();
  await type(window, 'Caption', '{data.title}, {width} wide');
  await window.getByRole('option').getByText('Bowl.png').waitFor();
  await window.getByRole('button', { name: /^Start/ }).click();
  await window.getByText('2 files done').waitFor();
  expect(namesIn(at('out'))).toEqual(['Bowl.png', 'Mug.png']);
  for (const [title, width] of Object.entries({ Mug: 16, Bowl: 6 })) {
    const { header } = await readImageHeader(at(`out/${title}.png`));
    expect(header.width).toBe(width);
    expect(header.metadata.xmp).toContain(`>${title}, ${width} wide<`);
  }
});
