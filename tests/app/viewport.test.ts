import { toPicture } from '@shared/view/camera';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchAsWithGpu } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { drawPixels, pixelAt, randomPixels } from '../support/pictures';

const RATIO = 2;
const photo = randomPixels(60, 40, 'u8', { opaque: true });
const photoPath = await writePicture('photo.png', photo);

let app, page, editor;

beforeAll(async () => {
  app = await launchAsWithGpu({ args: [`--force-device-scale-factor=${RATIO}`] });
  page = app.page;
  editor = editorOf(app);
  expect(await page.evaluate(() => devicePixelRatio)).toBe(RATIO);
});
afterAll(() => app.quit());
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

test('100% is one device pixel for each of the picture’s, and they stay sharp when enlarged', async () => {
  await app.open(photoPath);
  expect(await editor.status()).toContain('100%');
  await editor.expectShown(photo);
  for (let press = 0; press < 3; press++) await page.keyboard.press('Control+=');
  expect(await editor.status()).toContain('300%');
  await editor.expectShown(
    drawPixels(180, 120, 'u8', (x, y) => pixelAt(photo, Math.floor(x / 3), Math.floor(y / 3))),
  );
});

test('the wheel zooms about the pointer, Space and the middle button pan, and Fit comes back', async () => {
  await app.open(photoPath);
  await page.keyboard.press('Control+0');
  const fitted = await editor.camera();
  const box = await editor.viewport.boundingBox();
  expect(
    Math.max((60 * fitted.zoom) / box.width, (40 * fitted.zoom) / box.height) / RATIO,
  ).toSatisfy((share) => share > 0.8 && share < 1);

  const pointer = { x: box.x + 150, y: box.y + 100 };
  const underPointer = async () =>
    toPicture(await editor.camera(), { x: 150 * RATIO, y: 100 * RATIO });
  const before = await underPointer();
  await page.mouse.move(pointer.x, pointer.y);
  await page.mouse.wheel(0, -240);
  await expect.poll(async () => (await editor.camera()).zoom).toBeGreaterThan(fitted.zoom);
  expect(await underPointer()).toEqual({
    x: expect.closeTo(before.x, 1),
    y: expect.closeTo(before.y, 1),
  });

  const zoomed = await editor.camera();
  const moved = { x: pointer.x + 30, y: pointer.y - 20 };
  await editor.button('Zoom').click();
  await page.mouse.move(pointer.x, pointer.y);
  await page.keyboard.down('Space');
  await editor.drag(pointer, moved);
  await page.keyboard.up('Space');
  await editor.drag(pointer, moved, { button: 'middle' });
  expect(await editor.camera()).toEqual({
    zoom: zoomed.zoom,
    x: expect.closeTo(zoomed.x + 60 * RATIO),
    y: expect.closeTo(zoomed.y - 40 * RATIO),
  });

  await page.mouse.click(pointer.x, pointer.y);
  expect((await editor.camera()).zoom).toBeGreaterThan(zoomed.zoom);
  await page.keyboard.press('Control+0');
  expect(await editor.camera()).toEqual(fitted);
});

test('a one-pixel pattern turns an even grey when zoomed out', async () => {
  const board = drawPixels(200, 200, 'u8', (x, y) =>
    (x + y) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255],
  );
  await app.open(await writePicture('board.png', board));
  for (let press = 0; press < 3; press++) await page.keyboard.press('Control+-');
  const grey = drawPixels(60, 60, 'u8', () => [188, 188, 188, 255]);
  await editor.expectShown(grey, { tolerance: 2, skip: (x, y) => x < 2 || y < 2 });
});

test('transparency shows a checkerboard whose squares are as large as on any screen', async () => {
  await app.open(
    await writePicture(
      'clear.png',
      drawPixels(64, 64, 'u8', () => [255, 0, 0, 0]),
    ),
  );
  const shown = await editor.shown({ width: 64, height: 64 });
  const reds = Array.from({ length: 64 }, (_, x) => pixelAt(shown, x, 4)[0]);
  const edges = reds.flatMap((red, x) => (x > 0 && red !== reds[x - 1] ? [x] : []));
  expect(new Set(reds)).toEqual(new Set([255, 204]));
  expect(edges[1] - edges[0]).toBe(8 * RATIO);
});
