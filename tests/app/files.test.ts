import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readImageInfo } from '@main/formats';
import { editorCommand } from '@main/system/runtime/launch';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { launchApp, VIEWPORT } from '../support/app';
import { greyPage, tiffFile } from '../support/built-files';
import { temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const folder = temporaryFolder();
const inFolder = (name) => join(folder, name);
const noise = randomPixels(64, 48, 'u8', { opaque: true });
const flipped = drawPixels(64, 48, 'u8', (x, y) => pixelAt(noise, 63 - x, y));
const noiseFile = (name) => writePicture(inFolder(name), noise);
let app;

beforeAll(async () => {
  const userData = temporaryFolder();
  writeFileSync(join(userData, 'settings.json'), '{"recentFiles": [');
  app = await launchApp({ userData, args: [await noiseFile('argument.png')] });
});

afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors).toEqual([]);
});

afterAll(() => app?.quit());

const tabs = () => app.page.getByRole('tablist', { name: 'Documents' }).getByRole('tab');
const shows = (text) => app.page.getByText(text).first().waitFor();

async function openAndFlip(name) {
  const path = await noiseFile(name);
  await app.open(path);
  await app.menu('operation.flip');
  await expect.poll(app.title).toBe(`• ${name} – Lozenge`);
  await app.dialogs.takeShown();
  return path;
}

/** Does something, and returns the question that it leads to. `button` answers it. */
async function asked(action, button) {
  await app.dialogs.answer(button);
  await action();
  let question;
  await expect
    .poll(
      async () => (question = (await app.dialogs.takeShown()).find(({ kind }) => kind === 'ask')),
    )
    .toBeDefined();
  return `${question.message} ${question.detail}`;
}

const saving = () => app.menu('file.save');

describe('opening', () => {
  test('an argument opens, although the settings are corrupt', async () => {
    await expect.poll(app.title).toBe('argument.png – Lozenge');
    expectPixels(await app.picturePixels(noise), noise);
    await shows('Software rendering: SwiftShader');
  });

  test('a recent file opens from the menu, and leaves the list once it has gone', async () => {
    expect(await app.menuItem('file.openRecent.0')).toMatchObject({
      label: inFolder('argument.png'),
    });
    await app.menu('file.openRecent.0');
    await expect.poll(app.title).toContain('argument.png');
    await app.closeAll();
    rmSync(inFolder('argument.png'));
    await app.menu('file.openRecent.0');
    await shows('argument.png: there is no such file');
    await expect.poll(() => app.menuItem('file.openRecent.0')).toBeUndefined();
  });

  test('a broken file is reported by its own name, and the others get a tab each', async () => {
    const [first, second] = [await noiseFile('first.png'), await noiseFile('second.png')];
    writeFileSync(inFolder('cut.png'), readFileSync(first).subarray(0, 2000));
    await app.dialogs.open(first, inFolder('cut.png'), second, first);
    await app.menu('file.open');
    await shows(`Cannot open ${inFolder('cut.png')}`);
    await expect.poll(() => tabs().allInnerTexts()).toEqual(['first.png', 'second.png']);
    await expect.poll(app.title).toContain('first.png');
  });

  test('a dropped file opens', async () => {
    const session = await app.page.context().newCDPSession(app.page);
    const data = { items: [], files: [await noiseFile('dropped.png')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
    }
    await expect.poll(app.title).toContain('dropped.png');
  });

  test('a second launch hands its file to the running window', async () => {
    await noiseFile('handed.png');
    const { executable, args, env } = editorCommand([
      `--user-data-dir=${app.userData}`,
      'handed.png',
    ]);
    const [status] = await once(
      spawn(executable, args, { env, cwd: folder, stdio: 'ignore' }),
      'exit',
    );
    expect(status).toBe(0);
    await expect.poll(app.title).toContain('handed.png');
  });

  test('the sample opens, and asks where to be saved', async () => {
    await app.menu('file.openSample');
    await expect.poll(app.title).toContain('Sample.png');
    await app.dialogs.save(inFolder('sample'));
    await saving();
    await expect.poll(app.title).toBe('sample.png – Lozenge');
    const sample = await readPicture(inFolder('sample.png'));
    expect(new Set(new Uint32Array(sample.data.buffer)).size).toBeGreaterThan(1000);
  });
});

test('another document shows after one that was only partly in view', async () => {
  await app.menu('file.openSample');
  await app.atRest();
  await app.menu('view.actualSize');
  await app.atRest();
  await app.open(await noiseFile('next.png'));
  expectPixels(await app.picturePixels(noise), noise);
});

describe('saving', () => {
  test('the first overwrite of a source asks, and so does one of a file changed elsewhere', async () => {
    const path = await openAndFlip('source.png');
    expect(await asked(saving, 'Cancel')).toContain('Replace “source.png”?');
    expectPixels(await readPicture(path), noise);
    await asked(saving, 'Replace');
    await expect.poll(app.title).toBe('source.png – Lozenge');
    expectPixels(await readPicture(path), flipped);

    await app.menu('edit.undo');
    await expect.poll(app.title).toContain('•');
    await saving();
    await expect.poll(app.title).toBe('source.png – Lozenge');
    expectPixels(await readPicture(path), noise);
    expect(await app.dialogs.takeShown()).toEqual([]);

    writeFileSync(path, 'changed');
    expect(await asked(saving, 'Cancel')).toContain('Another program');
  });

  test('the question can lead to another file', async () => {
    const path = await openAndFlip('kept.png');
    await app.dialogs.save(inFolder('other.png'));
    await asked(saving, 'Save As…');
    await expect.poll(app.title).toBe('other.png – Lozenge');
    expectPixels(await readPicture(inFolder('other.png')), flipped);
    expectPixels(await readPicture(path), noise);
  });

  test.each(['jpeg', 'webp'])('the extension chooses %s', async (format) => {
    await openAndFlip('formats.png');
    await app.saveAs(inFolder(`saved.${format}`));
    expect(await sharp(inFolder(`saved.${format}`)).metadata()).toMatchObject({
      format,
      width: 64,
    });
  });

  test('a flat save of layered work leaves it unsaved', async () => {
    await openAndFlip('layered.png');
    await app.menu('layer.duplicate');
    await app.saveAs(inFolder('flat.png'));
    expect(await app.title()).toBe('• flat.png – Lozenge');
    expectPixels(await readPicture(inFolder('flat.png')), flipped);
  });

  test('a Photoshop file saves the work only if no operation had to become pixels', async () => {
    await openAndFlip('handed-over.png');
    await app.saveAs(inFolder('pixels.psd'));
    expect(await app.title()).toBe('• pixels.psd – Lozenge');
    await app.menu('edit.undo');
    await app.menu('layer.duplicate');
    await app.atRest();
    await app.saveAs(inFolder('whole.psd'));
    await expect.poll(app.title).toBe('whole.psd – Lozenge');
    const { mtimeMs } = statSync(inFolder('whole.psd'));
    await saving();
    await shows('whole.psd has no changes to save');
    expect(statSync(inFolder('whole.psd')).mtimeMs).toBe(mtimeMs);
  });

  test('frames are kept, and never dropped without asking', async () => {
    const path = inFolder('moving.gif');
    const raw = { width: 64, height: 48, channels: 4, pageHeight: 16 };
    await sharp(noise.data, { raw })
      .gif({ delay: [50, 200, 80] })
      .toFile(path);
    await app.open(path);
    await app.menu('operation.flip');
    await expect.poll(app.title).toContain('•');
    await asked(saving, 'Replace');
    await expect.poll(app.title).toBe('moving.gif – Lozenge');
    const saved = readFileSync(path);
    expect(await sharp(saved).metadata()).toMatchObject({ pages: 3, delay: [50, 200, 80] });

    await app.menu('animation.toggle');
    await expect.poll(app.title).toContain('•');
    expect(await asked(saving, 'Cancel')).toContain('lacks 2 of its 3 frames');
    expect(readFileSync(path).equals(saved)).toBe(true);
  });

  test('a failure is a sentence, has its detail in the log, and leaves the work unsaved', async () => {
    await openAndFlip('unlucky.png');
    await app.dialogs.save(inFolder('missing/out.png'));
    await app.menu('file.saveAs');
    await shows('out.png: its folder does not exist');
    expect(await app.title()).toBe('• unlucky.png – Lozenge');
    await expect.poll(app.log).toContain('ENOENT');
  });

  test('nothing is lost when the source disappears and the worker and the device die', async () => {
    rmSync(await openAndFlip('vanishing.png'));
    process.kill(app.workerId(), 'SIGKILL');
    await app.loseDevice();
    expectPixels(await app.picturePixels(noise), flipped);
    await app.saveAs(inFolder('rescued.png'));
    expectPixels(await readPicture(inFolder('rescued.png')), flipped);
  });
});

describe('exporting', () => {
  const dialog = () => app.page.getByRole('dialog', { name: 'Export' });

  async function promisedBytes() {
    return Number(await dialog().locator('[data-bytes]').getAttribute('data-bytes'));
  }

  async function type(label, value) {
    const field = dialog().locator(`input[aria-label="${label}"]`);
    await field.fill(String(value));
    await field.press('Enter');
  }

  test('the dialog shows the real size and the real loss, and remembers its settings', async () => {
    await openAndFlip('export.png');
    await app.menu('file.export');
    const panes = async () => {
      await promisedBytes();
      await app.atRest();
      const middle = async (which) => {
        const pane = await app.screenPixels(`figure:${which}-child`);
        return pixelAt(pane, pane.width >> 1, pane.height >> 1);
      };
      return [await middle('first'), await middle('last')];
    };
    await expect.poll(async () => new Set((await panes()).map(String)).size).toBe(1);

    await dialog().getByLabel('Format').selectOption('jpeg');
    const usual = await promisedBytes();
    await type('Quality', 20);
    expect(await promisedBytes()).toBeLessThan(usual);
    await expect.poll(async () => new Set((await panes()).map(String)).size).toBe(2);
    await type('Width', 32);
    const bytes = await promisedBytes();

    await app.dialogs.save(inFolder('small.jpg'));
    await dialog().getByRole('button', { name: 'Export…' }).click();
    await shows('Exported small.jpg');
    expect(statSync(inFolder('small.jpg')).size).toBe(bytes);
    expect(await readPicture(inFolder('small.jpg'))).toMatchObject({ width: 32, height: 24 });
    expect(await app.title()).toBe('• export.png – Lozenge');

    await app.menu('file.export');
    expect(await promisedBytes()).toBe(bytes);
    await app.page.keyboard.press('Escape');
    await dialog().waitFor({ state: 'detached' });
  });

  test('the name has the last word on the format', async () => {
    await openAndFlip('named.png');
    const exportAs = async (name) => {
      await app.menu('file.export');
      await dialog().getByLabel('Format').selectOption('jpeg');
      await app.dialogs.save(inFolder(name));
      await dialog().getByRole('button', { name: 'Export…' }).click();
    };
    await exportAs('b.png');
    await shows('Exported b.png as PNG');
    expect(await sharp(inFolder('b.png')).metadata()).toMatchObject({ format: 'png' });
    await exportAs('b.heic');
    await shows('Export cannot write “b.heic”');
  });

  test('a JPEG is exported as it is but for its location, which only its own file keeps', async () => {
    const [path, copy] = [inFolder('located.jpg'), inFolder('shared.jpg')];
    await sharp(noise.data, { raw: { width: 64, height: 48, channels: 4 } })
      .withExif({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } })
      .jpeg({ quality: 97 })
      .toFile(path);
    await app.open(path);
    const exportTo = async (target) => {
      await app.menu('file.export');
      await dialog().getByLabel('Format').selectOption('jpeg');
      await type('Width', 64);
      await dialog().getByText('The location (GPS) is left out').waitFor();
      await app.dialogs.save(target);
      await dialog().getByRole('button', { name: 'Export…' }).click();
      await shows(`Exported ${basename(target)}`);
      return (await readImageInfo(target)).hasLocation;
    };
    expect(await exportTo(copy)).toBe(false);
    expectPixels(await readPicture(copy), await readPicture(path));
    expect(await exportTo(path)).toBe(true);
  });

  test('a largest file size lowers the quality', async () => {
    await openAndFlip('limited.png');
    await app.menu('file.export');
    await dialog().getByLabel('Format').selectOption('jpeg');
    await type('Width', 64);
    await type('Quality', 100);
    const unlimited = await promisedBytes();
    expect(unlimited).toBeGreaterThan(2500);
    await type('Largest file', 2.5);
    expect(await promisedBytes()).toBeLessThanOrEqual(2500);
    await type('Largest file', '');
    expect(await promisedBytes()).toBe(unlimited);
    await type('Largest file', '0.002 MB');
    await app.dialogs.save(inFolder('limited.jpg'));
    await dialog().getByRole('button', { name: 'Export…' }).click();
    await shows('Exported limited.jpg');
    expect(statSync(inFolder('limited.jpg')).size).toBeLessThanOrEqual(2000);
  });

  test('numbered frames are what the screen shows, and replace files only with consent', async () => {
    writeFileSync(inFolder('pages.tif'), tiffFile(greyPage(4, 2, 10), greyPage(3, 7, 30)));
    writeFileSync(inFolder('page-0002.png'), 'precious');
    await app.open(inFolder('pages.tif'));
    const exportFrames = async () => {
      await app.menu('file.export');
      await dialog().getByLabel('Format').selectOption('png');
      await dialog().getByRole('checkbox', { name: 'A file for each frame' }).check();
      await shows('That is the first of 2 files.');
      await app.dialogs.save(inFolder('page.png'));
      await dialog().getByRole('button', { name: 'Export…' }).click();
    };
    expect(await asked(exportFrames, 'Cancel')).toContain('will replace “page-0002.png”.');
    expect(readFileSync(inFolder('page-0002.png'), 'utf8')).toBe('precious');

    await asked(exportFrames, 'Replace');
    await shows('Exported page-0001.png to page-0002.png');
    const padded = (width, height, grey) =>
      drawPixels(4, 7, 'u8', (x, y) =>
        x < width && y < height ? [grey, grey, grey, 255] : [0, 0, 0, 0],
      );
    expectPixels(await readPicture(inFolder('page-0001.png')), padded(4, 2, 10));
    expectPixels(await readPicture(inFolder('page-0002.png')), padded(3, 7, 30));
  });
});

test('the info panel shows camera data as text, and the pixel under the pointer', async () => {
  const path = inFolder('camera.png');
  const camera = sharp(noise.data, { raw: { width: 64, height: 48, channels: 4 } });
  await camera.withExif({ IFD0: { Make: 'Acme', Model: '<b>One</b>' } }).toFile(path);
  await app.open(path);
  await app.page.getByRole('tab', { name: 'Info' }).click();
  const fact = (label) => () => app.page.locator(`[data-fact="${label}"]`).textContent();
  const box = await app.page.locator(VIEWPORT).boundingBox();
  const { x, y } = JSON.parse(await app.page.locator(VIEWPORT).getAttribute('data-camera'));
  await app.page.mouse.move(box.x + x + 10.5, box.y + y + 20.5);
  const [red, green, blue] = pixelAt(noise, 10, 20);
  await expect.poll(fact('Pixel')).toBe(`R ${red}  G ${green}  B ${blue}  A 255`);
  expect(await fact('Size')()).toBe('64 × 48 px');
  expect(await fact('Camera')()).toBe('Acme <b>One</b>');
  await app.page.getByRole('tab', { name: 'Layers' }).click();
});

test('Undo belongs to a text field while it has the focus, and to the document otherwise', async () => {
  await openAndFlip('typing.png');
  await app.menu('layer.rename');
  const field = app.page.locator('input:focus');
  await field.waitFor();
  await app.page.keyboard.type('hz/');
  expect(await field.inputValue()).toBe('hz/');
  await app.menu('edit.undo');
  await expect.poll(() => field.inputValue()).toBe('typing');
  await app.page.keyboard.press('Escape');
  expect(await app.title()).toContain('•');
  await app.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(app.title).toBe('typing.png – Lozenge');
});

test('Diagnostics shows what the doctor command does', async () => {
  await app.menu('help.diagnostics');
  await expect
    .poll(() => app.page.getByLabel('Report').inputValue())
    .toMatch(/SwiftShader[^]*libvips[^]*Log: /i);
  await app.page.getByRole('button', { name: 'Close' }).click();
});

test('closing asks, Cancel keeps the work, and Save ends the app with nothing left behind', async () => {
  const path = await openAndFlip('closing.png');
  const closeWindow = () => app.electron.evaluate(({ app }) => app.quit());
  expect(await asked(() => app.menu('file.close'), 'Cancel')).toContain(
    'Save the changes to “closing.png”?',
  );
  await asked(closeWindow, 'Cancel');
  expect(await tabs().count()).toBe(1);

  const { userData } = app;
  const exited = app.electron.waitForEvent('close');
  await app.dialogs.answer('Save');
  await app.dialogs.answer('Replace');
  await closeWindow();
  await exited;
  expectPixels(await readPicture(path), flipped);
  expect(readdirSync(join(userData, 'assets'))).toEqual([]);

  app = await launchApp({ userData });
  expect(await app.menuItem('file.openRecent.0')).toMatchObject({ label: path });
});
