import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import * as reference from '../reference/core';
import { launchAsWithGpu } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { drawPixels, randomPixels } from '../support/pictures';

const photo = randomPixels(120, 60, 'u8', { opaque: true });
const ball = drawPixels(16, 16, 'u8', () => [255, 0, 0, 255]);
const withBallAt = (x) => reference.inset(photo, ball, x, 0);

let app, page, editor;

beforeAll(async () => {
  app = await launchAsWithGpu();
  page = app.page;
  editor = editorOf(app);
});
afterAll(() => app.quit());
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

const frameNumber = () => editor.field('Frame').inputValue();

test('an inset travels between keyframes, which can be eased, moved and deleted', async () => {
  await app.open(await writePicture('photo.png', photo));
  await app.dialogs.open(await writePicture('ball.png', ball));
  await app.menu('operation.inset');
  await editor.button('Keyframe for X').click();
  await editor.type('Number of frames', 5);
  await editor.button('Last Frame').click();
  await editor.drag(await editor.pageAt(8, 8), await editor.pageAt(88, 8));
  // The Hand tool draws no outline over the picture.
  await page.keyboard.press('h');
  await editor.expectShown(withBallAt(80));

  const ruler = editor.slider('Playhead');
  await editor.drag(await editor.within(ruler, 0.75), await editor.within(ruler, 0.25), {
    whileHeld: () => editor.expectShown(withBallAt(20)),
  });
  expect(await editor.field('X').inputValue()).toBe('20');

  await editor.button('Inset: X at frame 1').click();
  await page.getByRole('combobox', { name: 'Easing' }).click();
  await page.getByRole('option', { name: 'Ease in', exact: true }).click();
  await editor.type('Frame', 3);
  await editor.expectShown(withBallAt(20));

  await editor.button('Loop').click();
  await editor.button('Play').click();
  await expect.poll(frameNumber).toBe('5');
  await editor.button('Play').waitFor();
  await editor.expectShown(withBallAt(80));

  await editor.drag(
    await editor.within(editor.button('Inset: X at frame 5')),
    await editor.within(ruler, 0.5),
  );
  await editor.button('Inset: X at frame 3').waitFor();
  await page.keyboard.press(',');
  await editor.expectShown(withBallAt(20));
  await editor.button('Inset: X at frame 3').press('Delete');
  await editor.expectShown(withBallAt(0));
  expect((await editor.history()).slice(2)).toEqual([
    'Inset: X',
    'Number of Frames',
    'Move Inset',
    'Keyframe Easing',
    'Move Keyframe',
    'Delete Keyframe',
  ]);

  await app.menu('animation.toggle');
  await page.getByRole('region', { name: 'Timeline' }).waitFor({ state: 'detached' });
  await page.keyboard.press('Control+z');
  await editor.button('Inset: X at frame 1').waitFor();
});

test('an animated file opens with its own timing, and loops', async () => {
  const colors = [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
  ];
  const { data } = drawPixels(20, 60, 'u8', (_, y) => colors[Math.floor(y / 20)]);
  const path = join(temporaryFolder(), 'lights.gif');
  await sharp(data, { raw: { width: 20, height: 60, channels: 4, pageHeight: 20 } })
    .gif({ delay: [200, 200, 200] })
    .toFile(path);
  await app.open(path);
  expect(await editor.field('Number of frames').inputValue()).toBe('3');
  expect(await editor.field('Frames a second').inputValue()).toBe('5');
  for (const color of colors) {
    await editor.expectShown(drawPixels(20, 20, 'u8', () => color));
    await page.keyboard.press('.');
  }

  await page.keyboard.press('Shift+Space');
  const playRound = async () => {
    for (const number of ['3', '1']) await expect.poll(frameNumber).toBe(number);
  };
  await playRound();
  // Nothing in the window, not even a thumbnail, reads pixels back while it plays.
  await page.evaluate(() => {
    const { mapAsync } = GPUBuffer.prototype;
    window.readbacks = 0;
    GPUBuffer.prototype.mapAsync = function (...given) {
      window.readbacks++;
      return mapAsync.apply(this, given);
    };
  });
  await playRound();
  expect(await page.evaluate(() => window.readbacks)).toBe(0);
  await editor.button('Pause').click();
  await app.atRest();
  const color = colors[(await frameNumber()) - 1];
  await editor.expectShown(drawPixels(20, 20, 'u8', () => color));
});

test('a copy is of the frame that is shown', async () => {
  await app.open(await writePicture('photo.png', photo));
  await app.dialogs.open(await writePicture('ball.png', ball));
  await app.menu('operation.inset');
  await editor.button('Keyframe for X').click();
  await editor.button('Last Frame').click();
  await editor.type('X', 80);
  await app.atRest();
  await editor.viewport.focus();
  await app.menu('edit.copyMerged');
  await app.menu('edit.pasteAsNew');
  await expect.poll(app.title).toContain('Pasted.png');
  await editor.expectShown(withBallAt(80));
});
