import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { userOf } from '../support/gestures';
import { cliPath, temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const PNG_FORMAT = { darwin: 'public.png', win32: 'PNG' }[process.platform] ?? 'image/png';
const folder = temporaryFolder();
const grey = drawPixels(300, 200, 'u8', () => [90, 90, 90, 255]);
const noise = randomPixels(60, 40, 'u8', { opaque: true });
let app, user, page;
let files = 0;

beforeAll(async () => {
  app = await launchApp();
  page = app.page;
  user = await userOf(app);
});
afterEach(async () => {
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});
afterAll(() => app?.quit());

const newFile = (pixels) => writePicture(join(folder, `picture-${files++}.png`), pixels);
const open = async (pixels) => app.open(await newFile(pixels));
const shown = (size = grey) => app.picturePixels(size);
const part = (pixels, left, top, { width, height }) =>
  drawPixels(width, height, 'u8', (x, y) => pixelAt(pixels, left + x, top + y));
const numbers = (...names) =>
  Promise.all(names.map(async (name) => Number(await user.field(name).inputValue())));
const layerBox = () => numbers('Layer X', 'Layer Y', 'Layer width', 'Layer height');

/** The noise lands at 120, 80. */
async function openWithLayer() {
  await open(grey);
  await app.dialogs.open(await newFile(noise));
  await app.menu('layer.addFromFile');
  await user.expectStep('Add Layer');
  await app.atRest();
}

test('typed text is one step, stays editable, and matches the command line', async () => {
  const source = await newFile(grey);
  await app.open(source);
  await user.press('t');
  await user.click([40, 60]);
  await user.enter('Font size', 32);
  await user.enter('Outline width', 2);
  await user.field('Text to write').focus();
  // Each of these letters is also a tool's shortcut.
  await page.keyboard.type('cut <b>');
  await user.press('Escape');
  await user.click([60, 70]);
  await user.press('End');
  await page.keyboard.insertText('\nмир 😀');
  await user.press('Escape');
  expect(await user.history()).toEqual(['Open', 'Add Text', 'Edit Text']);
  expect(await user.rows('Layers')).toContain('cut <b> мир 😀');

  await user.press('Shift+T');
  await app.atRest();
  const [x, y] = await layerBox();
  const values = `text="cut <b>\nмир 😀",size=32,fractional-widths=true,align=left,color=black,outline=2,outline-color=white`;
  const output = join(folder, 'applied.png');
  const edit = `--op=text:${values},anchor=top-left,x=${x},y=${y}`;
  execFileSync(process.execPath, [cliPath, 'apply', source, '-o', output, edit], {
    env: { LOZENGE_ADAPTER: 'software', ...process.env },
  });
  expectPixels(await shown(), await readPicture(output));

  await user.enter('Layer width', 2 * (await layerBox())[2]);
  await user.press('t');
  expect((await numbers('Font size'))[0], 'it is redrawn, not enlarged').toBeCloseTo(64, 0);
});

test('choosing another tool in the middle of typing keeps the text', async () => {
  await open(grey);
  await user.press('t');
  await user.click([40, 60]);
  await page.keyboard.type('half');
  await user.press('ControlOrMeta+T');
  await user.field('Layer X').waitFor();
  expect(await user.rows('Layers')).toContain('half');
});

test('text that is left empty leaves nothing behind', async () => {
  await open(grey);
  await user.press('t');
  await user.click([40, 60]);
  await page.keyboard.type('a');
  await user.press('Backspace');
  await user.press('Escape');
  expect(await user.rows('Layers')).toHaveLength(1);
  expect(await user.history()).toEqual(['Open']);
});

test('a shape is drawn, restyled, resized and picked up', async () => {
  await open(grey);
  await user.press('u');
  await user.dragTo([20, 20], [80, 60]);
  await user.enter('Fill colour', 'lime');
  await user.dragTo('bottom-right', [120, 80]);
  await user.dragTo([200, 20], [260, 60], { whileHeld: () => user.press('Escape') });
  await user.press('Shift+U');
  await user.dragTo([200, 120], [260, 180]);
  await user.press('v');
  await user.dragTo([50, 50], [60, 55]);
  const pixels = await shown();
  const row = [29, 30, 32, 33, 126, 127, 129, 130].map((x) => pixelAt(pixels, x, 60)[1]);
  expect(row).toEqual([90, 50, 50, 255, 255, 50, 50, 90]);
  expect((await user.rows('Layers')).slice(0, 2)).toEqual(['Ellipse 1', 'Rectangle 1']);
});

test('a layer snaps, is nudged, and comes back from any transform unharmed', async () => {
  await openWithLayer();
  await user.press('ControlOrMeta+t');
  await user.dragTo([150, 100], [33, 50], {
    whileHeld: () => page.locator('[data-snap=x]').waitFor(),
  });
  await user.press('Shift+ArrowRight');
  await user.press('ArrowDown');
  await expect.poll(layerBox).toEqual([10, 31, 60, 40]);

  await user.dragTo('bottom-right', [25, 41]);
  await expect.poll(layerBox).toEqual([10, 31, 15, 10]);
  await app.atRest();
  await user.enter('Layer width', 60);
  expectPixels(part(await shown(), 10, 31, noise), noise);

  await page.keyboard.down('Shift');
  await user.dragTo('turn', [140, 55]);
  await page.keyboard.up('Shift');
  expect(await numbers('Layer angle')).toEqual([90]);
  const turned = drawPixels(40, 60, 'u8', (x, y) => pixelAt(noise, y, 39 - x));
  expectPixels(part(await shown(), 20, 21, turned), turned);
  await user.enter('Layer angle', 17);
  await user.button('Reset Size and Angle').click();
  expectPixels(part(await shown(), 10, 31, noise), noise);
});

test('a lock holds against the Transform tool, even on the only layer', async () => {
  await open(noise);
  await app.menu('layer.toggleLocked');
  await user.press('Shift+T');
  await user.enter('Layer X', 5);
  await page.getByText(/is locked/).waitFor();
  expect(await layerBox()).toEqual([0, 0, 60, 40]);
});

test('cropping several layers keeps what is outside, and Escape drops a crop', async () => {
  await openWithLayer();
  await user.press('c');
  await user.enter('Straighten', 10);
  await user.press('Escape');
  await app.atRest();
  await user.dragTo([130, 70], [400, 110]);
  expect(await numbers('Crop width', 'Crop height')).toEqual([170, 40]);
  await user.press('Enter');
  await user.expectStep('Crop');
  const inside = { width: 50, height: 30 };
  expectPixels(
    part(await shown({ width: 170, height: 40 }), 0, 10, inside),
    part(noise, 10, 0, inside),
  );
  await user.press('Shift+T');
  await user.enter('Layer X', 0);
  await user.enter('Layer Y', 0);
  expectPixels(await shown(noise), noise);
});

test('the keyboard alone crops to a size, writes, and adds a shape', async () => {
  await open(grey);
  await user.press('c');
  await user.type('Crop width', 90);
  await user.type('Crop height', 60);
  await user.press('Shift+ArrowRight');
  await user.press('Enter');
  await expect.poll(() => user.rows('Operations')).toEqual(['Crop']);
  await page.locator('button.heading', { hasText: 'Crop' }).press('Enter');
  expect(await numbers('X')).toEqual([10]);
  await expect.poll(user.status).toContain('90 × 60 px');

  await user.press('u');
  await user.button('Rectangle').press('Enter');
  await user.viewport.press('Enter');
  await user.press('ArrowDown');
  await user.press('Shift+T');
  await expect.poll(layerBox).toEqual([30, 21, 30, 20]);

  await user.press('t');
  await user.press('Enter');
  await page.keyboard.type('Hi');
  await user.press('Escape');
  expect((await user.rows('Layers')).slice(0, 2)).toEqual(['Hi', 'Rectangle 1']);
});

test('pixels go through the clipboard unchanged, even where they are nearly transparent', async () => {
  const faint = drawPixels(40, 30, 'u8', (x, y) => [x * 6, y * 8, 77, 1 + ((x + y) % 5)]);
  const bytes = [...readFileSync(await newFile(faint))];
  await app.electron.evaluate(
    ({ clipboard }, [format, file]) => clipboard.writeBuffer(format, Buffer.from(file)),
    [PNG_FORMAT, bytes],
  );
  await user.press('ControlOrMeta+v');
  await expect.poll(app.title).toContain('• Pasted.png');
  await app.atRest();
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('No picture'));
  await user.press('ControlOrMeta+v');
  await page.getByText('There is no picture on the clipboard.').waitFor();

  await user.press('ControlOrMeta+c');
  const held = () =>
    app.electron.evaluate(({ clipboard }, format) => [...clipboard.readBuffer(format)], PNG_FORMAT);
  await expect.poll(async () => (await held()).length).toBeGreaterThan(0);
  const copied = await sharp(Buffer.from(await held()))
    .raw()
    .toBuffer();
  expectPixels({ ...faint, data: copied }, faint);
});

test('a selection is cut, and pasted back in its place', async () => {
  await openWithLayer();
  const before = await shown();
  await user.press('m');
  await user.dragTo([100, 60], [140, 100]);
  await user.press('ControlOrMeta+x');
  await user.expectStep('Cut');
  expect(pixelAt(await shown(), 130, 90)).toEqual([90, 90, 90, 255]);
  await user.press('ControlOrMeta+v');
  await user.expectStep('Paste');
  expectPixels(await shown(), before);
});

test('the split shows the picture before its edits on the left', async () => {
  await open(grey);
  await user.run('invert');
  await user.expectStep('Add Invert');
  await user.press('y');
  const reds = async () => {
    const pixels = await shown();
    return [50, 130, 170].map((x) => pixelAt(pixels, x, 100)[0]);
  };
  expect(await reds()).toEqual([90, 90, 165]);
  await user.dragTo([150, 100], [100, 100]);
  expect(await reds()).toEqual([90, 165, 165]);
  await user.press('y');
  expect(await reds()).toEqual([165, 165, 165]);
});

test('every key that the sheet lists for a tool chooses it', async () => {
  await open(grey);
  await user.press('?');
  const rows = page.getByRole('region', { name: 'Tools' }).getByRole('listitem');
  await rows.first().waitFor();
  const listed = await rows.evaluateAll((items) =>
    items.map(({ children }) => [...children].map(({ textContent }) => textContent)),
  );
  await user.button('Close').click();
  const tools = page.getByRole('group', { name: 'Tools' });
  expect(listed.length).toBeGreaterThan(17);
  for (const [name, ...keys] of listed.filter(([label]) => label !== 'Next Shape')) {
    for (const key of keys) {
      await user.press(name === 'Hand' ? 'z' : 'h');
      await user.press(key.replace('Ctrl', 'Control'));
      expect(await tools.getByRole('button', { pressed: true }).getAttribute('aria-label')).toBe(
        name,
      );
    }
  }
});

test('the palette offers only what can be used, including what main runs', async () => {
  await user.press('ControlOrMeta+f');
  await page.keyboard.type('vignette');
  await page.getByText('Nothing that can be used now matches “vignette”.').waitFor();
  await user.press('Escape');
  await user.run('theme dark');
  await expect.poll(async () => (await app.menuItem('view.theme.dark')).checked).toBe(true);
});
