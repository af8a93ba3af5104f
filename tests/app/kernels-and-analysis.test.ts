import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { drawPixels, expectPixels } from '../support/pictures';

const halves = (left, right) => drawPixels(64, 40, 'u8', (x) => [...(x < 16 ? left : right), 255]);
const flat = (color) => halves(color, color);
const PICTURE = halves([200, 100, 0], [40, 40, 40]);
const GREY = `// @name Plain Grey
// @param level: i32 = 90 range 0..255
fn pixel(at: vec2i) -> vec4f { return vec4f(vec3f(f32(params.level) / 255), 1); }`;

const userData = temporaryFolder();
const kernelFolder = join(userData, 'kernels');
let app, editor, picture;

beforeAll(async () => {
  mkdirSync(kernelFolder);
  writeFileSync(join(kernelFolder, 'grey.wgsl'), GREY);
  picture = await writePicture('halves.png', PICTURE);
  app = await launchApp({ userData });
  editor = editorOf(app);
});
afterAll(() => app?.quit());
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

const panel = () => app.page.getByRole('region', { name: 'Kernel editor' });
const choose = (name) => app.page.getByRole('radio', { name, exact: true }).click();
const code = () => editor.field('Kernel code');
const listedKernels = () =>
  app.electron.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .getMenuItemById('kernels.list')
      .submenu.items.flatMap(({ label }) => label || []),
  );

async function addFromMenu(title) {
  await expect.poll(listedKernels).toContain(title);
  await app.menu(`kernels.list.${(await listedKernels()).indexOf(title)}`);
  await expect.poll(() => editor.rows('Operations')).toEqual([title]);
}

async function write(text) {
  await code().click();
  await app.page.keyboard.press('ControlOrMeta+A');
  await app.page.keyboard.insertText(text);
}

describe('custom kernels', () => {
  test('the search for operations finds them', async () => {
    await app.open(picture);
    await app.menu('image.addOperation');
    await app.page.getByPlaceholder('Search operations').fill('plain gr');
    await app.page.getByRole('option', { name: 'Plain Grey', selected: true }).waitFor();
    await app.page.keyboard.press('Enter');
    await editor.expectShown(flat([90, 90, 90]));
  });

  test('Show Kernel Folder opens the folder, or says why it cannot', async () => {
    await app.electron.evaluate(({ shell }) => {
      shell.openPath = async (path) => ((globalThis.openedPath = path), 'No file manager');
    });
    await app.menu('kernels.showFolder');
    await expect.poll(() => app.electron.evaluate(() => globalThis.openedPath)).toBe(kernelFolder);
    await expect
      .poll(async () => JSON.stringify(await app.dialogs.takeShown()))
      .toContain('No file manager');
  });

  test('closing asks about text that was neither run nor saved', async () => {
    await app.open(picture);
    await app.menu('kernels.new');
    await expect.poll(() => code().innerText()).toContain('My Kernel');
    await app.saveAs(join(temporaryFolder(), 'kept.lozenge'));
    await write('// half an idea');
    await editor.button('Close the kernel editor').click();
    await app.dialogs.takeShown();

    await app.dialogs.answer('Cancel');
    await (await app.electron.browserWindow(app.page)).evaluate((window) => window.close());
    await expect
      .poll(app.dialogs.takeShown)
      .toMatchObject([{ message: 'Save the code of “my-kernel.wgsl”?' }]);
    expect(await code().innerText()).toBe('// half an idea');

    const saved = join(temporaryFolder(), 'idea.wgsl');
    await app.dialogs.answer('Save');
    await app.dialogs.save(saved);
    await app.menu('file.close');
    await expect.poll(app.title).toBe('Lozenge');
    expect(readFileSync(saved, 'utf8')).toBe('// half an idea');
  });

  test('one from the folder gets controls and keyframes, and is exported as it is shown', async () => {
    await app.open(picture);
    await addFromMenu('Plain Grey');
    expect(await listedKernels()).toHaveLength(7);
    await editor.expectShown(flat([90, 90, 90]));
    await editor.type('Level', 150);
    await editor.expectShown(flat([150, 150, 150]));
    const saved = join(temporaryFolder(), 'grey.png');
    await app.saveAs(saved);
    expectPixels(await readPicture(saved), flat([150, 150, 150]));

    await app.menu('animation.toggle');
    await app.page
      .getByRole('button', { name: /keyframe.*Level|Level.*keyframe/i })
      .first()
      .click();
    await app.page.getByText('Plain Grey: Level').waitFor();
  });

  test('one that reads a second picture asks for it', async () => {
    await app.open(picture);
    await app.dialogs.open(await writePicture('blue.png', flat([0, 0, 255])));
    await addFromMenu('Wipe');
    await editor.type('Progress', 1);
    await editor.expectShown(flat([0, 0, 255]));
  });

  test('the editor runs on request, and a mistake leaves the last good picture', async () => {
    await app.open(picture);
    await app.menu('kernels.new');
    const started = halves([150, 50, 100], [40, 40, 40]);
    await editor.expectShown(started);
    await expect.poll(() => code().innerText()).toContain('@name My Kernel');
    const colorOf = (text) =>
      code()
        .getByText(text, { exact: true })
        .evaluate((span) => getComputedStyle(span).color);
    expect(await colorOf('fn')).not.toBe(await colorOf('mix'));

    await write(`${GREY}\n`);
    // These letters are also the shortcuts of tools.
    await app.page.keyboard.type('v h z');
    await panel().getByText('Not run yet').waitFor();
    await app.page.keyboard.press('ControlOrMeta+Enter');
    await expect.poll(() => panel().getByRole('alert').innerText()).toMatch(/^Line 4: /);
    expect(await code().innerText()).toMatch(/v h z\s*$/);

    await write(
      'fn pixel(at: vec2i) -> vec4f { var n = 0; while n >= at.x - 99 { n &= 1; } return vec4f(); }',
    );
    await editor.button('Run').click();
    await expect.poll(() => panel().getByRole('alert').innerText()).toContain('may never end');
    await editor.expectShown(started);
    expect((await editor.history()).at(-1)).toBe('Add My Kernel');

    await write(GREY);
    await editor.button('Run').click();
    await panel()
      .getByText(/GPU time [\d.]+ ms for 64 × 40 pixels/)
      .waitFor();
    await editor.expectShown(flat([90, 90, 90]));
    await editor.field('Level').waitFor();

    await write(GREY.replace('Plain', 'Saved'));
    await app.dialogs.save(join(kernelFolder, 'saved'));
    await editor.button('Save As…').click();
    await expect.poll(listedKernels).toContain('Saved Grey');
    expect(readFileSync(join(kernelFolder, 'saved.wgsl'), 'utf8')).toContain('@name Saved Grey');
  });

  test('one that loses the device is switched off, and the document survives', async () => {
    await app.open(picture);
    await addFromMenu('Plain Grey');
    await editor.expectShown(flat([90, 90, 90]));
    await app.page.evaluate(() => {
      const begin = GPUCommandEncoder.prototype.beginComputePass;
      GPUCommandEncoder.prototype.beginComputePass = function (...given) {
        GPUCommandEncoder.prototype.beginComputePass = begin;
        gpuDevice.destroy();
        return begin.apply(this, given);
      };
    });
    await editor.type('Level', 7);
    await app.page.getByText(/while running “Plain Grey”, so it has been switched off/).waitFor();
    await editor.expectShown(PICTURE);
    await app.page.getByRole('checkbox', { name: 'Apply Plain Grey' }).click();
    await editor.expectShown(flat([7, 7, 7]));
  });
});

test('the histogram panel follows the picture', async () => {
  await app.open(picture);
  const figures = () =>
    app.page.getByRole('region', { name: 'Histogram' }).locator('p').innerText();
  await app.page.getByRole('combobox', { name: 'Histogram channel' }).selectOption('Red');
  await expect.poll(figures).toMatch(/Mean 80.0\s+Median 40/);
  await app.menu('operation.invert');
  await expect.poll(figures).toMatch(/Mean 175.0\s+Median 215/);
  const graph = app.page.getByRole('img', { name: 'Histogram of the picture' });
  const { x, y } = await editor.within(graph, 55.5 / 256);
  await app.page.mouse.move(x, y);
  await expect.poll(figures).toMatch(/Red 55\s+640 pixels/);
});

describe('stacks', () => {
  test('a folder of slices opens as one picture', async () => {
    const first = await writePicture('1.png', halves([200, 0, 0], [0, 0, 0]));
    const folder = join(first, '..');
    const second = await writePicture('2.png', halves([0, 90, 0], [0, 0, 50]));
    writeFileSync(join(folder, '2.png'), readFileSync(second));
    await app.dialogs.open(folder);
    await app.menu('file.openSliceFolder');
    await choose('Max');
    await editor.expectShown(halves([200, 90, 0], [0, 0, 50]));
    expect(await app.menuItem('animation.toggle')).toMatchObject({ checked: false });
  });

  test('a raw volume opens with the size in its name', async () => {
    const path = join(temporaryFolder(), 'block_64x40x2_uint8.raw');
    writeFileSync(path, Buffer.concat([Buffer.alloc(2560, 20), Buffer.alloc(2560, 100)]));
    await app.dialogs.open(path);
    await app.menu('file.openRawVolume');
    await editor.button('Open').click();
    await choose('Mean');
    await editor.expectShown(flat([60, 60, 60]));
  });
});
