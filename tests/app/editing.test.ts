import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import * as reference from '../reference/core';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { drawPixels, randomPixels } from '../support/pictures';

const photo = randomPixels(120, 80, 'u8', { opaque: true });
const logo = drawPixels(24, 16, 'u8', (x, y) => [250, x * 10, y * 10, 255]);
const photoPath = await writePicture('photo.png', photo);
const logoPath = await writePicture('logo.png', logo);
const withLogo = (x, y) => reference.inset(photo, logo, x, y);

let app, page, editor;

beforeAll(async () => {
  app = await launchApp();
  page = app.page;
  editor = editorOf(app);
});
afterAll(() => app.quit());
beforeEach(() => app.open(photoPath));
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

async function addLogoLayer() {
  await app.dialogs.open(logoPath);
  await editor.button('Add Layer from File…').click();
  await editor.expectShown(withLogo(48, 32));
}

test('a stack is built by keyboard, then reordered, switched off and shortened', async () => {
  for (const search of ['flip', 'colours rot']) {
    await page.keyboard.press('/');
    await page.locator('input[placeholder="Search operations"]:focus').waitFor();
    await page.keyboard.type(search);
    await expect
      .poll(() => page.getByRole('listbox').getByRole('option', { selected: true }).allInnerTexts())
      .toEqual([search === 'flip' ? 'Flip' : 'Rotate Colours']);
    await page.keyboard.press('Enter');
    await page.getByPlaceholder('Search operations').waitFor({ state: 'detached' });
  }
  await editor.expectShown(reference.colorRotate(reference.flip(photo)));

  await editor.drag(
    await editor.within(editor.button('Rotate Colours')),
    await editor.within(editor.button('Flip'), 0.5, 0.1),
  );
  expect(await editor.rows('Operations')).toEqual(['Rotate Colours', 'Flip']);
  await editor.expectShown(reference.flip(reference.colorRotate(photo)));
  await editor.button('Rotate Colours').press('Alt+ArrowDown');
  expect(await editor.rows('Operations')).toEqual(['Flip', 'Rotate Colours']);

  await page.keyboard.press('Delete');
  await editor.expectShown(reference.flip(photo));
  await page.getByRole('checkbox', { name: 'Apply Flip' }).click();
  await editor.expectShown(photo);

  await page.getByRole('tab', { name: 'History' }).click();
  await editor.button('Add Rotate Colours').click();
  await editor.expectShown(reference.colorRotate(reference.flip(photo)));
  await page.keyboard.press('ArrowUp');
  await editor.expectShown(reference.flip(photo));
  await page.getByRole('tab', { name: 'Layers' }).click();
});

test('a slider previews live, the canvas follows, and Escape leaves redo intact', async () => {
  await app.menu('operation.shrink');
  await page.getByRole('radio', { name: 'Nearest' }).click();
  const slider = editor.slider('Factor');
  const [left, beyondRight] = [await editor.within(slider, 0.3), await editor.within(slider, 1.2)];
  await editor.drag(left, beyondRight, {
    whileHeld: () => editor.expectShown(reference.shrink(photo, 16, 'pick')),
  });
  expect(await editor.status()).toContain('7 × 5 px');
  expect(await editor.history()).toEqual([
    'Open',
    'Add Shrink',
    'Shrink: Resampling',
    'Shrink: Factor',
  ]);

  await page.keyboard.press('Control+z');
  await expect.poll(editor.status).toContain('60 × 40 px');
  await editor.drag(left, await editor.within(slider, 0.5), {
    whileHeld: () => page.keyboard.press('Escape'),
  });
  expect(await editor.field('Factor').inputValue()).toBe('2');
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(editor.status).toContain('7 × 5 px');

  await editor.type('Factor', '-3');
  await editor.expectShown(photo);
  await editor.type('Factor', 'many');
  expect(await editor.field('Factor').inputValue()).toBe('1');
  await page.keyboard.press('Control+z');
  await expect.poll(editor.status).toContain('7 × 5 px');
});

test('an inset is dragged on the canvas in one step, and nudged with the arrow keys', async () => {
  await app.dialogs.open(logoPath);
  await app.menu('operation.inset');
  await page.locator('[data-outline=inset]').waitFor();
  await editor.drag(await editor.pageAt(10, 8), await editor.pageAt(50, 38));
  await editor.drag(await editor.pageAt(50, 38), await editor.pageAt(90, 60), {
    whileHeld: () => page.keyboard.press('Escape'),
  });
  await page.keyboard.press('Shift+ArrowRight');
  expect([await editor.field('X').inputValue(), await editor.field('Y').inputValue()]).toEqual([
    '50',
    '30',
  ]);
  expect(await editor.history()).toEqual(['Open', 'Add Inset', 'Move Inset', 'Move Inset']);
  await editor.button('Inset').click();
  await editor.expectShown(withLogo(50, 30));
});

test('layers are added, moved, faded, hidden, renamed, reordered and deleted', async () => {
  await addLogoLayer();
  await editor.drag(await editor.pageAt(60, 40), await editor.pageAt(20, 20));
  // What is typed belongs to the layer that it was typed for.
  await editor.field('Layer opacity').fill('50');
  await editor.button('photo').click();
  await editor.button('logo').click();
  await editor.expectShown(reference.inset(photo, logo, 8, 12, { opacity: 0.5 }), { tolerance: 1 });
  const thumbnailRed = () =>
    page
      .getByRole('listitem', { name: 'logo' })
      .locator('canvas')
      .evaluate((canvas) => canvas.getContext('2d').getImageData(2, 2, 1, 1).data[0]);
  await expect.poll(thumbnailRed).toBe(250);
  await editor.button('Hide logo').click();
  await editor.expectShown(photo);
  await editor.button('Show logo').click();

  await page.keyboard.press('Control+j');
  await editor.button('logo copy').dblclick();
  await page.locator('[aria-label="Layer name"]:focus').waitFor();
  await page.keyboard.type('<b>vz</b>\n');
  expect(await editor.rows('Layers')).toEqual(['<b>vz</b>', 'logo', 'photo']);
  await page.keyboard.press('Delete');
  expect(await editor.rows('Layers')).toEqual(['logo', 'photo']);

  await editor.drag(
    await editor.within(editor.button('logo')),
    await editor.within(editor.button('photo'), 0.5, 0.9),
  );
  expect(await editor.rows('Layers')).toEqual(['photo', 'logo']);
  await editor.expectShown(photo);
});

test('an inset shows another layer, and outlives it', async () => {
  await addLogoLayer();
  await editor.button('Hide logo').click();
  await editor.button('photo').click();
  await app.menu('operation.inset');
  await editor.button('Layer “logo”').click();
  await editor.button('logo').click();
  await editor.expectShown(withLogo(0, 0));
  await editor.button('Delete Layer').click();
  await page.getByText('now use its original file').waitFor();
  await app.atRest();
  await editor.expectShown(withLogo(0, 0));
});

test('an edit that cannot work is explained, and the last good picture stays', async () => {
  await app.dialogs.open(logoPath);
  await app.menu('operation.combine');
  expect(await page.getByRole('alert').innerText()).toMatch(/^Combine .*120 × 80.*24 × 16/);
  await editor.expectShown(photo);
  await editor.button('Undo Add Combine').click();
  await page.getByRole('alert').waitFor({ state: 'detached' });
});

test('each tab keeps its own history, and all of them survive the loss of the device', async () => {
  await app.menu('operation.flip');
  await editor.expectShown(reference.flip(photo));
  await app.open(logoPath);
  expect(await editor.history()).toEqual(['Open']);

  await app.loseDevice();
  await app.menu('operation.color-rotate');
  await editor.expectShown(reference.colorRotate(logo));
  await page.keyboard.press('Control+Tab');
  await editor.expectShown(reference.flip(photo));
  await page.keyboard.press('Control+z');
  await editor.expectShown(photo);
});

test('a file that is dropped on the Layers panel becomes a layer, not a tab', async () => {
  const session = await page.context().newCDPSession(page);
  const at = await editor.within(page.getByRole('list', { name: 'Layers' }));
  const data = { items: [], files: [logoPath], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, ...at, data });
  await editor.expectShown(withLogo(48, 32));
  expect(await editor.rows('Layers')).toEqual(['logo', 'photo']);
  expect(await page.getByRole('tablist', { name: 'Documents' }).getByRole('tab').count()).toBe(1);
});

test('a half-typed value goes to its own document when another comes to the front', async () => {
  const warnings = [];
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  const pixels = randomPixels(8, 8, 'u8');
  await app.open(await writePicture('typed.png', pixels));
  await editor.field('Layer opacity').fill('40');
  const other = await writePicture('other.png', pixels);
  await app.electron.evaluate(
    ({ app }, path) => app.emit('open-file', { preventDefault() {} }, path),
    other,
  );
  await expect.poll(app.title).toBe('other.png – Lozenge');

  await editor.field('Layer opacity').fill('70');
  await page.keyboard.press('Control+Shift+Tab');
  await expect.poll(app.title).toBe('• typed.png – Lozenge');
  expect(await editor.field('Layer opacity').inputValue()).toBe('40');
  await page.keyboard.press('Control+Tab');
  expect(await editor.field('Layer opacity').inputValue()).toBe('70');
  expect(warnings).toEqual([]);
});
