import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { operationCommandId } from '@shared/commands/table';
import * as reference from '../reference/paint';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const [SAND, SKY, SPOT] = [
  [220, 200, 160, 255],
  [60, 120, 200, 255],
  [90, 20, 20, 255],
];
const BLACK = [0, 0, 0, 255];
const photo = drawPixels(300, 160, 'u8', (x, y) =>
  Math.hypot(x - 60, y - 110) < 5 ? SPOT : y < 60 ? SKY : SAND,
);
const photoPath = await writePicture('photo.png', photo);

let app, page, editor, keyboard;

beforeAll(async () => {
  app = await launchApp();
  ({ page } = app);
  ({ keyboard } = page);
  editor = editorOf(app);
});
afterAll(() => app.quit());
beforeEach(async () => {
  await app.open(photoPath);
  await keyboard.press('d');
});
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

/** Presses at the first point and releases at the last, with a key held throughout. */
async function drag(points, { key, whileHeld } = {}) {
  const stops = await Promise.all(points.map((point) => editor.pageAt(...point)));
  if (key) await keyboard.down(key);
  await page.mouse.move(stops[0].x, stops[0].y);
  await page.mouse.down();
  for (const { x, y } of stops.slice(1)) await page.mouse.move(x, y);
  await whileHeld?.();
  await page.mouse.up();
  if (key) await keyboard.up(key);
}

const click = (x, y, key) => drag([[x, y]], { key });

async function setBrush(key, size, hardness, opacity = 100) {
  await keyboard.press(key);
  await editor.type('Size', size);
  await editor.type('Hardness', hardness);
  await editor.type('Opacity', opacity);
  await editor.viewport.focus();
}

const expectAt = (x, y, color) =>
  expect.poll(async () => pixelAt(await editor.shown(photo), x, y)).toEqual(color);
const expectHistory = (...labels) => expect.poll(editor.history).toEqual(['Open', ...labels]);

/** The document as the worker renders it. */
async function exported() {
  const path = join(temporaryFolder(), `${crypto.randomUUID()}.png`);
  await app.saveAs(path);
  const data = await sharp(path).ensureAlpha().raw().toBuffer();
  return { ...photo, data: new Uint8Array(data) };
}

const inked = (pixels, color, path, opacity = 1) =>
  reference.paint(
    pixels,
    () => color,
    (x, y) => opacity * reference.brushCoverage(path, x, y),
  );

test('a stroke shows as it is drawn, is one step, and survives the loss of the device', async () => {
  await setBrush('b', 14, 50, 60);
  const corners = [
    [20, 20],
    [280, 40],
    [150, 140],
  ];
  const path = { hardness: 0.5, points: corners.map(([x, y]) => [x, y, 7, 1]) };
  const expected = reference.rounded(inked(photo, [0, 0, 0, 1], path, 0.6), 'u8');
  const shown = { tolerance: 1, skip: (x, y) => Math.hypot(x - 150, y - 140) < 11 };
  const stored = () =>
    readdirSync(join(app.userData, 'assets')).filter((name) => !name.endsWith('.part')).length;
  const before = stored();
  await drag(corners, { whileHeld: () => editor.expectShown(expected, shown) });
  await expect.poll(stored).toBe(before + 2);

  await drag(
    [
      [10, 150],
      [290, 150],
    ],
    { whileHeld: () => keyboard.press('Escape') },
  );
  await expectHistory('Brush');
  await app.loseDevice();
  await keyboard.press('Control+z');
  await editor.expectShown(photo);
  await keyboard.press('Control+Shift+z');
  await editor.expectShown(expected, { tolerance: 1 });
  expectPixels(await exported(), await editor.shown(photo));
});

test('quick strokes all land, Shift joins them, and a pen presses', async () => {
  await setBrush('b', 10, 100);
  await keyboard.press(']');
  expect(await editor.field('Size').inputValue()).toBe('12');
  await keyboard.press('x');
  for (let x = 20; x <= 120; x += 20) await click(x, 20);
  await click(280, 20, 'Shift');

  const pen = await page.context().newCDPSession(page);
  const touch = async (type, x, force) =>
    pen.send('Input.dispatchMouseEvent', {
      type,
      ...(await editor.pageAt(x, 80)),
      pointerType: 'pen',
      force,
      button: 'left',
      buttons: Number(force > 0),
      clickCount: 1,
    });
  await touch('mousePressed', 100, 0.25);
  await touch('mouseMoved', 200, 1);
  await touch('mouseReleased', 200, 0);
  await page.getByLabel('Pen pressure').waitFor();

  const tracks = [
    ...[20, 40, 60, 80, 100, 120].map((x) => [[x, 20, 6, 1]]),
    [
      [120, 20, 6, 1],
      [280, 20, 6, 1],
    ],
    [
      [100, 80, 1.5, 1],
      [200, 80, 6, 1],
    ],
  ];
  const expected = tracks.reduce(
    (pixels, points) => inked(pixels, [1, 1, 1, 1], { hardness: 1, points }),
    photo,
  );
  expectPixels(await exported(), reference.rounded(expected, 'u8'), { tolerance: 2 });
  await expectHistory(...tracks.map(() => 'Brush'));
});

test('selections add, subtract and invert, limit painting, and are not unsaved work', async () => {
  const title = await app.title();
  await keyboard.press('m');
  await drag([
    [20, 20],
    [100, 100],
  ]);
  await page.getByRole('img', { name: 'Selection' }).waitFor();
  await keyboard.press('Shift+M');
  await drag(
    [
      [80, 40],
      [200, 120],
    ],
    { key: 'Shift' },
  );
  await keyboard.press('l');
  await drag(
    [
      [10, 10],
      [70, 10],
      [10, 70],
    ],
    { key: 'Alt' },
  );
  await click(250, 100, 'Shift');
  for (const corner of [
    [290, 100],
    [270, 150],
  ])
    await click(...corner);
  await keyboard.press('Enter');
  expect(await app.title()).toBe(title);

  await keyboard.press('Alt+Backspace');
  await keyboard.press('Control+Shift+i');
  await keyboard.press('Delete');
  await keyboard.press('Control+d');
  await page.getByRole('img', { name: 'Selection' }).waitFor({ state: 'detached' });
  const result = await exported();
  for (const inside of [
    [99, 20],
    [20, 99],
    [190, 80],
    [270, 120],
  ])
    expect(pixelAt(result, ...inside)).toEqual(BLACK);
  for (const outside of [
    [100, 20],
    [25, 25],
    [195, 45],
    [255, 145],
  ])
    expect(pixelAt(result, ...outside)[3]).toBe(0);
  await expectHistory(
    'Rectangle Select',
    'Ellipse Select',
    'Lasso',
    'Lasso',
    'Fill',
    'Invert Selection',
    'Delete Selected Pixels',
    'Select None',
  );
});

test('the wand, feathered, cuts the sky away', async () => {
  await keyboard.press('w');
  await click(150, 30);
  await keyboard.press('Shift+F6');
  await editor.type('Radius', 6);
  await expectHistory('Magic Wand', 'Feather Selection');
  await app.menu('edit.clear');
  await expectHistory('Magic Wand', 'Feather Selection', 'Delete Selected Pixels');
  const result = await exported();
  const alphas = [30, 57, 59, 60, 62, 90].map((y) => pixelAt(result, 150, y)[3]);
  // A Gaussian of sigma 3, across an edge at 60.
  [0, 52, 111, 144, 203, 255].forEach((alpha, index) =>
    expect(Math.abs(alphas[index] - alpha)).toBeLessThan(3),
  );
});

test('colours come from the picker and the picture, for the bucket and the gradient', async () => {
  await editor.button('Foreground colour').click();
  await editor.type('Colour', 'ff8800');
  await keyboard.press('Escape');
  await editor.viewport.focus();
  await keyboard.press('Shift+G');
  await click(200, 120);
  await expectAt(10, 150, [255, 136, 0, 255]);
  await expectAt(60, 110, SPOT);

  await keyboard.press('i');
  await click(60, 110, 'Alt');
  await keyboard.press('g');
  await click(10, 10, 'Alt');
  await expect
    .poll(() => editor.button('Foreground colour').getAttribute('title'))
    .toContain('#3c78c8');
  await drag(
    [
      [50, 80],
      [250, 90],
    ],
    { key: 'Shift' },
  );
  await expectAt(20, 150, SKY);
  await expectAt(280, 5, SPOT);
  await expectHistory('Bucket', 'Gradient');
});

test('a spot is cloned, and healed away', async () => {
  await setBrush('s', 24, 100);
  await click(200, 110);
  await page.getByText('Alt-click the place to copy from.').nth(1).waitFor();
  await click(60, 110, 'Alt');
  await click(200, 100);
  await setBrush('j', 20, 80);
  await click(60, 110);
  await expectHistory('Clone Stamp', 'Spot Healing');
  const moved = drawPixels(300, 160, 'u8', (x, y) =>
    y < 60 ? SKY : pixelAt(photo, x - 140, y + 10),
  );
  expectPixels(await exported(), moved, { tolerance: 1 });
});

test('on a mask the eraser hides and white brings back', async () => {
  await app.menu('mask.add');
  await setBrush('e', 40, 100);
  await page.getByText('On the mask').waitFor();
  await drag([
    [50, 30],
    [250, 30],
  ]);
  await setBrush('b', 20, 100);
  await keyboard.press('x');
  await click(150, 30);
  const result = await exported();
  expect(pixelAt(result, 100, 30)[3]).toBe(0);
  expect(pixelAt(result, 150, 30)).toEqual(SKY);
  await expectHistory('Add Mask', 'Eraser', 'Brush');
});

test('retouching and a mask stay on the picture, and a spot is moved and deleted', async () => {
  const rows = () => editor.rows('Operations');
  const dot = (name) => page.locator(`[data-handle=${name}]`);
  await app.menu(operationCommandId('flip'));
  await expect.poll(rows).toEqual(['Flip']);
  await app.atRest();
  await setBrush('j', 20, 80);
  await click(240, 110);
  await dot('spot').waitFor();
  await app.menu('mask.add');
  await setBrush('e', 30, 100);
  await click(40, 30);
  await expect.poll(rows).toEqual(['Flip', 'Spot Healing', 'Mask']);

  await page.getByRole('checkbox', { name: 'Apply Flip' }).click();
  await editor.button('Mask').press('Alt+ArrowUp');
  await expect.poll(rows).toEqual(['Flip', 'Mask', 'Spot Healing']);
  const unflipped = await exported();
  expect(pixelAt(unflipped, 60, 110)).toEqual(SAND);
  expect([pixelAt(unflipped, 260, 30)[3], pixelAt(unflipped, 40, 30)]).toEqual([0, SKY]);

  await editor.button('Spot Healing').first().click();
  await editor.drag(await editor.within(dot('spot')), await editor.pageAt(150, 110));
  await editor.drag(await editor.within(dot('spot-source')), await editor.pageAt(60, 110));
  const moved = await exported();
  expect([pixelAt(moved, 60, 110), pixelAt(moved, 150, 110)]).toEqual([SPOT, SPOT]);
  await keyboard.press('Delete');
  await expect.poll(rows).toEqual(['Flip', 'Mask']);
});
