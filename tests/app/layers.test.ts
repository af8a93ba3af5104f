import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';

const SIZE = { width: 48, height: 32 };
const photo = drawPixels(48, 32, 'u8', (x, y) => [x * 5, y * 7, 200, 255]);
const patch = drawPixels(16, 16, 'u8', () => [255, 0, 128, 255]);
const inPatch = (x, y) => x >= 16 && x < 32 && y >= 8 && y < 24;
const drawn = (color) => drawPixels(48, 32, 'u8', (x, y) => color(pixelAt(photo, x, y), x, y));
const multiplied = drawn(([r, g, b], x, y) => (inPatch(x, y) ? [r, 0, 100, 255] : [r, g, b, 255]));

let app, page, editor;

beforeAll(async () => {
  app = await launchApp();
  page = app.page;
  editor = editorOf(app);
});
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors).toEqual([]);
});
afterAll(() => app?.quit());

const expectRows = (names) => expect.poll(() => editor.rows('Layers')).toEqual(names);
const row = (name) => page.getByRole('listitem', { name, exact: true }).first();
const chooseBlend = (label) => page.getByLabel('Blend mode').selectOption({ label });

async function openWithPatch() {
  await app.open(await writePicture('photo.png', photo));
  await app.menu('view.actualSize');
  await app.dialogs.open(await writePicture('patch.png', patch));
  await editor.button('Add Layer from File…').click();
  await expectRows(['patch', 'photo']);
}

async function saved() {
  const path = join(temporaryFolder(), 'saved.png');
  await app.saveAs(path);
  const { data, info } = await sharp(path)
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

test('a layer is dragged into a group, which passes its blend mode through or isolates it', async () => {
  await openWithPatch();
  await chooseBlend('Multiply');
  await editor.expectShown(multiplied);
  await editor.button('New Layer').click();
  await expectRows(['Layer 1', 'patch', 'photo']);
  await page.keyboard.press('Control+g');
  await expectRows(['Group 1', 'Layer 1', 'patch', 'photo']);
  await editor.drag(await editor.within(row('patch')), await editor.within(row('Group 1')));
  await expectRows(['Group 1', 'patch', 'Layer 1', 'photo']);
  await editor.expectShown(multiplied);

  await editor.button('Collapse Group 1').click();
  await expectRows(['Group 1', 'photo']);
  await chooseBlend('Normal');
  await editor.expectShown(drawn((own, x, y) => (inPatch(x, y) ? [255, 0, 128, 255] : own)));
});

test('an adjustment layer is clipped, masked and merged, and undo takes the merge back', async () => {
  await openWithPatch();
  await editor.button('New Adjustment Layer').click();
  await page.getByRole('menuitem', { name: 'Invert' }).click();
  await expectRows(['Invert', 'patch', 'photo']);
  await editor.button('Clip to Layer Below').click();
  const inverted = drawn((own, x, y) => (inPatch(x, y) ? [0, 255, 127, 255] : own));
  await editor.expectShown(inverted);

  await editor.button('Add Mask').click();
  expect(await editor.button('Mask of Invert').getAttribute('aria-pressed')).toBe('true');
  await editor.button('Invert Mask').click();
  await editor.expectShown(drawn((own, x, y) => (inPatch(x, y) ? [255, 0, 128, 255] : own)));
  await editor.button('Mask of Invert').click({ modifiers: ['Shift'] });
  await editor.expectShown(inverted);

  await page.keyboard.press('Control+e');
  await expectRows(['patch', 'photo']);
  await editor.expectShown(inverted);
  await app.menu('layer.flatten');
  await expectRows(['photo']);
  await editor.expectShown(inverted);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expectRows(['Invert', 'patch', 'photo']);
});

test('keys that fill or delete pixels do not delete the layer whose row has the focus', async () => {
  await openWithPatch();
  await app.menu('edit.selectAll');
  await page.getByRole('img', { name: 'Selection' }).waitFor();
  await editor.button('patch').press('Delete');
  await app.menu('select.none');
  await editor.expectShown(photo);
  await editor.button('patch').press('Alt+Backspace');
  await editor.expectShown(drawn(() => [0, 0, 0, 255]));
  await expectRows(['patch', 'photo']);
  await editor.button('patch').press('Delete');
  await expectRows(['photo']);
});

test('a right click offers commands for that layer, and a selected layer is never folded away', async () => {
  await openWithPatch();
  await row('photo').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Rename Layer' }).click();
  await page.locator('[aria-label="Layer name"]:focus').waitFor();
  await editor.type('Layer name', 'ground');
  await expectRows(['patch', 'ground']);

  await app.menu('layer.group');
  await editor.button('Collapse Group 1').click();
  await editor.button('patch').click();
  await expectRows(['patch', 'Group 1']);
  await editor.drag(await editor.within(row('patch')), await editor.within(row('Group 1')));
  await expectRows(['Group 1', 'patch', 'ground']);
});

test('a locked layer refuses to be moved, changed or deleted, and says why', async () => {
  await openWithPatch();
  await editor.button('Lock Layer').click();
  await editor.drag(await editor.pageAt(20, 12), await editor.pageAt(30, 22));
  await chooseBlend('Screen');
  await editor.button('Delete Layer').click();
  await page.getByText('The layer “patch” is locked.').waitFor();
  expect(await editor.history()).toEqual(['Open', 'Add Layer', 'Lock Layer']);
});

test('a new picture takes a canvas size and an image size', async () => {
  await page.keyboard.press('Control+n');
  await editor.field('Width').fill(String(SIZE.width));
  await editor.type('Height', SIZE.height);
  await expectRows(['Background']);

  await app.menu('image.canvasSize');
  await page.getByRole('radio', { name: 'Left', exact: true }).check({ force: true });
  await editor.type('Width', 64);
  await expect.poll(editor.status).toContain('64 × 32');
  await app.menu('image.imageSize');
  await editor.type('Width', '50%');
  await expect.poll(editor.status).toContain('32 × 16');

  const result = await saved();
  expect(result).toMatchObject({ width: 32, height: 16 });
  expect(pixelAt(result, 23, 15)).toEqual([255, 255, 255, 255]);
  expect(pixelAt(result, 24, 0)[3]).toBe(0);
});

test('a colleague’s PSD is opened, one layer is changed, and it is sent back', async () => {
  const hole = drawPixels(4, 4, 'u8', () => [0, 0, 0, 255]);
  const path = savePsd('poster.psd', {
    ...SIZE,
    children: [
      { name: 'Photo', imageData: photo },
      {
        name: 'Artwork',
        blendMode: 'pass through',
        children: [
          {
            name: 'Badge',
            left: 6,
            top: 4,
            imageData: patch,
            mask: { left: 6, top: 4, imageData: hole, defaultColor: 255 },
          },
          { name: 'Draft', hidden: true, imageData: patch, text: { text: 'Draft' } },
        ],
      },
    ],
  });
  await app.open(path);
  await app.menu('view.actualSize');
  await expectRows(['Artwork', 'Draft', 'Badge', 'Photo']);

  await editor.button('Badge').click();
  await app.atRest();
  await editor.drag(await editor.pageAt(14, 12), await editor.pageAt(24, 16));
  await page.getByLabel('Blend mode').click();
  await page.getByRole('option', { name: 'Multiply' }).click();
  await row('Badge').getByText('Multiply').waitFor();
  await app.dialogs.answer('Replace');
  await page.keyboard.press('Control+s');
  await page.getByText('Saved poster.psd.').waitFor();

  const { children, imageData } = loadPsd(path);
  expect(children).toMatchObject([
    { name: 'Photo' },
    {
      name: 'Artwork',
      blendMode: 'pass through',
      children: [
        { name: 'Badge', left: 16, top: 8, blendMode: 'multiply', mask: { left: 16, top: 8 } },
        { name: 'Draft', hidden: true, text: { text: 'Draft' } },
      ],
    },
  ]);
  expect([...children[0].imageData.data]).toEqual([...photo.data]);
  const expected = drawn((own, x, y) => (x < 20 && y < 12 ? own : pixelAt(multiplied, x, y)));
  expectPixels({ ...imageData, format: 'u8' }, expected);
});
