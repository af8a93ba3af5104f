import { copyFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BOTTLE } from '../../scripts/docs/samples';
import { launchApp } from '../support/app';
import { openBatchWindow } from '../support/batch-window';
import { filesIn } from '../support/cli';
import { hasExiftool, hasVips, run, shared } from '../support/codecs';
import { userOf } from '../support/gestures';
import { hasSharedImages, temporaryFolder } from '../support/paths';

const root = temporaryFolder();
const [photos, out, sheet] = ['products', 'catalogue', 'prices.csv'].map((name) =>
  join(root, name),
);
const ITEMS = [
  ['A-1', 'Lager', '2,50 €'],
  ['B-2', 'Winter Stout', '12,00 €'],
  ['C-3', '"Pale Ale; ""Harbour"""', '2,50 €'],
  ['D-4', 'Märzen & Co, brewed by the sea since eighteen eighty-four', '1.299,00 €'],
];
let app, user;

/** As a German Excel saves it, with a title, an empty row, and a product that has no photo yet. */
function writeSheet(items) {
  const rows = items.map((item, index) => [`PRODUCT-${index + 1}.JPG`, ...item].join(';'));
  const lines = [
    'Price list;;;',
    ';;;',
    'File;SKU;Name;Price',
    ...rows,
    'cider.jpg;E-5;Cider;3,00 €',
  ];
  writeFileSync(sheet, `\ufeff${lines.join('\r\n')}\r\n`);
}

/** The guide shows only pictures that are the project's own. */
async function writeProduct(number) {
  const path = join(photos, `product-${number}.jpg`);
  if (hasSharedImages && !process.env.LOZENGE_SCREENSHOTS && number <= 4)
    return copyFileSync(shared(`everyday/product-${number}.jpg`), path);
  const [width, height] = number === 2 ? [300, 400] : [400, 300];
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="60 0 120 170">
    <rect x="-200" y="-200" width="640" height="600" fill="#e9edf2"/>${BOTTLE}</svg>`;
  await sharp(Buffer.from(svg))
    .modulate({ hue: (number - 1) * 70 })
    .toFile(path);
}

/** The mean of each channel in a part of a picture, as vips reads it. */
function meansIn(path, ...box) {
  const [part, table] = [join(root, 'part.v'), join(root, 'stats.csv')];
  run('vips', 'crop', path, part, ...box.map(String));
  run('vips', 'stats', part, table);
  const rows = readFileSync(table, 'utf8').trim().split('\n').slice(1);
  return rows.map((row) => Number(row.split('\t')[4]));
}

const inkIn = (name, ...box) => 255 - meansIn(join(out, name), ...box)[1];

beforeAll(async () => {
  mkdirSync(photos);
  await Promise.all([1, 2, 3, 4, 5].map(writeProduct));
  writeSheet(ITEMS);
  app = await launchApp({ env: { LOZENGE_CACHE: temporaryFolder() } });
  user = await userOf(app);
});
afterAll(() => app?.quit());

test.skipIf(!hasVips || !hasExiftool)(
  'a catalogue is made from one design and a spreadsheet',
  async () => {
    await app.menu('file.new');
    for (const side of ['Width', 'Height']) await user.field(side).fill('480');
    await user.button('Create').click();
    await app.dialogs.open(join(photos, 'product-1.jpg'));
    await app.menu('layer.addFromFile');
    await user.expectStep('Add Layer');
    await app.menu('layer.togglePhoto');
    await app.page.getByRole('img', { name: 'Stands for the photo' }).waitFor();
    await user.press('t');
    for (const [text, y] of [
      ['{data.name}', 45],
      ['{data.price}', 435],
    ]) {
      await user.click([40, y]);
      await app.page.keyboard.insertText(text);
      await expect.poll(() => user.rows('Layers')).toContain(text);
      await user.press('Escape');
    }
    await user.illustrate('catalogue-design');

    const { window, button, field, status, row, choose, type } = await openBatchWindow(app);
    const after = window.getByRole('figure', { name: 'After' });
    const shownBytes = async () =>
      Number(await after.locator('[data-bytes]').getAttribute('data-bytes'));
    await choose('Add Folder…', photos);
    await choose('Choose Destination…', out);
    await expect.poll(status).toContain('{data.name} needs a spreadsheet');
    await choose('Spreadsheet: None', sheet);
    await expect.poll(status).toMatch(/^4 files to process\. 1 cannot be made.*1 row with no file/);
    const listed = (name) => window.getByRole('list', { name }).innerText();
    expect([await listed('1 file with no row'), await listed('1 row with no file')]).toEqual([
      'product-5.jpg',
      'cider.jpg (line 8)',
    ]);
    expect(await row('product-1.jpg').innerText()).toContain('products');

    await button('Add a field').click();
    const sku = window.getByRole('menuitem', { name: '{data.SKU}' });
    expect(await sku.innerText()).toMatch(/A-1[^]*column of the spreadsheet/);
    await sku.click();
    expect(await field('Name').inputValue()).toBe('{name}-{data.SKU}');
    await type('Name', '{data.sku}');
    await field('Size').selectOption('width');
    await window.getByRole('textbox', { name: 'Width' }).fill('240');
    await window.getByRole('button', { name: 'Metadata and colour' }).click();
    await type('Caption', '{data.name}, {data.price}');
    await type('Copyright', '© Harbour Brewery');
    const another = await after.getByRole('img').getAttribute('src');
    await row('product-2.jpg').click();
    expect(await after.locator(`img[src="${another}"]`).count()).toBe(0);
    const good = await shownBytes();

    await type('Quality', '1');
    await expect.poll(shownBytes).toBeLessThan(good * 0.8);
    await window.keyboard.press('ControlOrMeta+Z');
    await expect.poll(shownBytes).toBe(good);
    await field('100%').check();
    expect((await after.getByRole('img').boundingBox()).width).toBe(240);
    await field('Fit').check();
    const estimate = Number(await window.locator('[data-estimate]').getAttribute('data-estimate'));
    await user.illustrate('catalogue-batch', window);

    await button('Start').click();
    await expect.poll(status).toMatch(/^4 files done.*1 file failed.*1 result may be wrong/);
    expect(await row('product-4.jpg').innerText()).toMatch(/made smaller[^]*Look at it/);
    const names = ITEMS.map(([name]) => `${name}.jpg`);
    const paths = names.map((name) => join(out, name));
    expect(filesIn(out)).toEqual(names);
    expect(statSync(paths[1]).size).toBe(good);
    expect(paths.reduce((sum, path) => sum + statSync(path).size, 0)).toBe(estimate);

    const tags = JSON.parse(
      run('exiftool', '-j', '-ImageSize', '-Description', '-Copyright', ...paths),
    );
    expect(tags).toMatchObject(
      ['Lager', 'Winter Stout', 'Pale Ale; "Harbour"', ITEMS[3][1]].map((name, index) => ({
        ...{ ImageSize: '240x240', Copyright: '© Harbour Brewery' },
        Description: `${name}, ${ITEMS[index][2]}`,
      })),
    );
    for (const [index, path] of paths.entries()) {
      // The portrait is three eighths of its size in the output, and the others are half.
      const middle = index === 1 ? [134, 184, 32, 32] : [188, 138, 24, 24];
      const source = meansIn(join(photos, `product-${index + 1}.jpg`), ...middle);
      const differences = meansIn(path, 114, 114, 12, 12).map((mean, at) =>
        Math.abs(mean - source[at]),
      );
      expect(Math.max(...differences), path).toBeLessThan(12);
    }
    expect(inkIn('B-2.jpg', 24, 60, 32, 120), 'beside the portrait').toBeLessThan(1);
    const [titles, prices] = [8, 208].map((y) => names.map((name) => inkIn(name, 0, y, 240, 24)));
    expect([titles[0] < titles[1], titles[1] < titles[2], prices[0] < prices[1]]).not.toContain(
      false,
    );
    expect(Math.abs(prices[2] / prices[0] - 1)).toBeLessThan(0.06);
    expect(inkIn('D-4.jpg', 237, 0, 3, 40), 'beyond the long name').toBeLessThan(2);

    writeSheet(ITEMS.with(0, ['A-1', 'Lager', '12,00 €']));
    await button('Start').click();
    await expect.poll(status).toMatch(/^1 file done.*3 files skipped/);
    expect(Math.abs(inkIn('A-1.jpg', 0, 208, 240, 24) / prices[1] - 1)).toBeLessThan(0.06);
    expect(app.pageErrors).toEqual([]);
  },
);
