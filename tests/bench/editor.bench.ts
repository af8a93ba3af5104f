import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import * as core from '../reference/core';
import { launchApp } from '../support/app';
import { editorOf } from '../support/editor';
import setUpApp from '../support/global-setup/app';
import { temporaryFolder } from '../support/paths';
import { largeJpeg, largePhotograph } from './support/large-jpeg';
import { meanDifference, readPixels } from './support/recipes';
import { figure, median, milliseconds, table } from './support/report';
import { stopwatchOn } from './support/window';

const adapter = process.env.LOZENGE_ADAPTER ?? 'software';
const DRAGS = adapter === 'software' ? 1 : 5;
const addRow = table(`The real window, on the adapter "${adapter}"`, ['Measure', 'Figure']);
let app, editor, stopwatch, closeDisplay;

const describeTask = (duration) => (duration ? `${Math.round(duration)} ms` : 'under 50 ms');

async function saveCopy() {
  const path = join(temporaryFolder(), 'out.jpg');
  await app.dialogs.save(path);
  await app.menu('file.saveAs');
  await vi.waitFor(() => expect(existsSync(path)).toBe(true), { timeout: 900_000, interval: 200 });
  return path;
}

beforeAll(async () => {
  closeDisplay = await setUpApp();
  app = await launchApp();
  editor = editorOf(app);
  stopwatch = await stopwatchOn(app);
});

afterAll(async () => {
  await app.quit();
  await closeDisplay?.();
});

test('opening 24 megapixels', async () => {
  const files = {
    'The first JPEG': await largePhotograph('first.jpg', 6000, 4000),
    'Another JPEG': await largePhotograph('second.jpg', 6016, 4000),
    'An uncompressed TIFF': await largePhotograph('third.tif', 6000, 4000),
  };
  for (const [name, path] of Object.entries(files)) {
    const { shown, exact, longestTask } = await stopwatch.open(path);
    addRow(`${name} is on screen, and exact, after`, `${shown} ms, ${exact} ms`);
    addRow('Longest task while opening', describeTask(longestTask));
    await app.closeAll();
  }
});

/** Drags a slider to a new value each time, so that no result is in the cache. */
async function dragSlider(name, subject) {
  const drags = [];
  while (drags.length < DRAGS) {
    const { x, y } = await editor.within(editor.slider(name));
    const way = drags.length % 2 ? -0.8 : 1;
    // At a steady speed, so that every frame has a new value to show.
    const path = (time) => ({ x: x + way * 25 * Math.asin(Math.sin(4.3 * time)), y });
    drags.push(await stopwatch.drag(path, 3));
  }
  const middle = (measure) => median(drags.map((drag) => drag[measure]));
  addRow(`Frames a second in a drag, ${subject}`, figure(middle('rate')));
  addRow('It is exact after', `${Math.round(middle('exact'))} ms`);
  addRow('The same, the first time', `${Math.round(drags[0].exact)} ms`);
  addRow('Longest task in the drag', describeTask(middle('longestTask')));
}

test('editing 24 megapixels', async () => {
  await app.open(await largePhotograph('edited.jpg', 6000, 4000));
  for (const name of ['flip', 'color-rotate', 'unsharp-mask', 'vignette', 'hue-saturation']) {
    await app.menu(`operation.${name}`);
  }
  await app.atRest();
  await dragSlider('Hue', 'with five operations');

  await editor.viewport.focus();
  await app.page.keyboard.press('b');
  const { x, y } = await editor.within(editor.viewport);
  const circling = (time) => ({
    x: x + (80 + 50 * time) * Math.cos(3 * time),
    y: y + (50 + 30 * time) * Math.sin(3 * time),
  });
  const stroke = await stopwatch.drag(circling, 4);
  addRow('Frames a second in a stroke', figure(stroke.rate));
  addRow('It is exact after', `${Math.round(stroke.exact)} ms`);

  await app.menu('edit.undo');
  await app.atRest();
  await stopwatch.takeSeen();
  await saveCopy();
  addRow('Longest task while saving', describeTask((await stopwatch.takeSeen()).longestTask));
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});

test('developing 24 megapixels', async () => {
  await app.open(await largePhotograph('developed.jpg', 6000, 4000));
  await app.menu('operation.develop');
  for (const name of ['Highlights', 'Shadows', 'Clarity']) await editor.type(name, 30);
  await app.atRest();
  await dragSlider('Exposure', 'of `develop`');
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});

test('ten layers of 24 megapixels', async () => {
  await app.open(await largeJpeg(6000, 4000, 1));
  for (let seed = 2; seed <= 10; seed++) {
    await app.dialogs.open(await largeJpeg(6000, 4000, seed));
    await app.menu('layer.addFromFile');
    await expect.poll(() => editor.rows('Layers'), { timeout: 120_000 }).toHaveLength(seed);
    await editor.type('Layer opacity', 50);
  }
  await app.atRest();
  addRow(
    'Peak GPU memory with ten 24-megapixel layers',
    `${Math.round((await stopwatch.takeSeen()).peakBytes / 2 ** 20)} MiB`,
  );
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});

test('400 megapixels', async () => {
  const [width, height] = [23_100, 17_320];
  const input = await largeJpeg(width, height);
  await app.dialogs.open(input);
  await stopwatch.takeSeen();
  const chosen = Date.now();
  await app.menu('file.open');
  await app.page.waitForFunction(() => globalThis.seen.draws.length > 0, undefined, {
    timeout: 300_000,
  });
  addRow('A 400-megapixel JPEG is on screen after', `${figure((Date.now() - chosen) / 1000)} s`);
  await app.menu('operation.flip');
  let output;
  const time = await milliseconds(async () => (output = await saveCopy()));
  addRow('Flipped, it is saved in', `${figure(time / 1000)} s`);
  const corner = { x: 0, y: 0, width: 200, height: 200 };
  const expected = core.flip(await readPixels(input, { ...corner, x: width - 200 }));
  expect(meanDifference(await readPixels(output, corner), expected)).toBeLessThan(2.5);
});
