import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { drawPixels, pixelAt } from '../support/pictures';

const [WIDTH, HEIGHT] = [400, 300];
const GREY = [128, 128, 128];
const CAST = [204, 153, 102];
const folder = temporaryFolder();
const picture = join(folder, 'halves.png');
let app;

beforeAll(async () => {
  const { data } = drawPixels(WIDTH, HEIGHT, 'u8', (x) => [...(x < WIDTH / 2 ? GREY : CAST), 255]);
  await sharp(data, { raw: { width: WIDTH, height: HEIGHT, channels: 4 } }).toFile(picture);
  app = await launchApp();
});
afterAll(() => app?.quit());
beforeEach(() => app.open(picture));
afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors.splice(0)).toEqual([]);
});

const button = (name) => app.page.getByRole('button', { name, exact: true });
const viewport = () => app.page.getByRole('application', { name: 'Picture' });

async function add(title) {
  await button('Add Operation').click();
  await app.page.getByRole('option', { name: title, exact: true }).click();
  await app.atRest();
}

async function type(name, text) {
  const field = app.page.getByRole('textbox', { name, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

/** From the viewport's top left. */
async function inView(x, y) {
  const camera = JSON.parse(await viewport().getAttribute('data-camera'));
  return { x: Math.round(camera.x + x * camera.zoom), y: Math.round(camera.y + y * camera.zoom) };
}

async function shownAt(x, y) {
  await app.atRest();
  const at = await inView(x, y);
  return pixelAt(await app.screenPixels(), at.x, at.y).slice(0, 3);
}

const expectShown = (x, y, color, tolerance = 1) =>
  expect
    .poll(async () =>
      (await shownAt(x, y)).map((value, channel) =>
        Math.abs(value - color[channel]) <= tolerance ? color[channel] : value,
      ),
    )
    .toEqual(color);

/** Positions are shares of the element, from its top left. */
async function dragWithin(locator, from, to) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  await app.page.mouse.move(x + from[0] * width, y + from[1] * height);
  await app.page.mouse.down();
  await app.page.mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
}

test('a curve is dragged over its histogram, as one step that Escape abandons', async () => {
  await add('Curves');
  await app.page.getByRole('img', { name: 'Histogram' }).first().waitFor();
  await app.page.getByRole('radio', { name: 'Red' }).click();
  const board = app.page.getByRole('group', { name: 'Red curve' });

  await dragWithin(board, [0.5, 0.5], [0.5, 0.9]);
  await app.page.keyboard.press('Escape');
  await app.page.mouse.up();
  await expect.poll(() => board.getByRole('button').count()).toBe(2);

  await dragWithin(board, [0.5, 0.5], [0.5, 0.25]);
  await app.page.mouse.up();
  await expectShown(100, 150, [191, 128, 128], 3);
  await app.page.keyboard.press('Delete');
  await expectShown(100, 150, GREY);
  await app.menu('edit.undo');
  await expectShown(100, 150, [191, 128, 128], 3);
  await app.menu('edit.undo');
  await expectShown(100, 150, GREY);
});

test('a gradient gains a stop with a colour and an opacity', async () => {
  await add('Gradient Map');
  await app.page.getByRole('radio', { name: 'Over' }).click();
  await button('Stop 2').dblclick();
  await dragWithin(
    app.page.getByRole('group', { name: 'Gradient', exact: true }),
    [0.3, 0.4],
    [0.4, 0.4],
  );
  await app.page.mouse.up();
  await type('Stop position', '50');
  await type('Stop colour', 'lime');
  await expectShown(100, 150, [0, 255, 0]);
  await type('Stop opacity', '50');
  await expectShown(100, 150, [64, 192, 64], 2);
});

test('white balance picks from its input, through a later flip', async () => {
  await add('White Balance');
  await add('Flip');
  await app.page.getByRole('button', { name: /^White Balance/ }).click();
  await type('Neutral', 'red');
  await button('Pick from the picture').click();
  await viewport().click({ position: await inView(100, 150) });
  await expect
    .poll(() => app.page.getByRole('textbox', { name: 'Neutral', exact: true }).inputValue())
    .toBe('rgb(204 153 102)');
  await expectShown(100, 150, [164, 164, 164]);
});

test('a perspective corner follows the pointer, in both modes', async () => {
  await add('Perspective');
  const backdrop = await shownAt(20, 20);
  await button('Top left corner').dragTo(viewport(), { targetPosition: await inView(160, 60) });
  await expect.poll(() => shownAt(20, 20)).not.toEqual(backdrop);
  await expectShown(215, 80, GREY);
  await app.menu('edit.undo');

  await app.page.getByRole('radio', { name: 'Straighten' }).click();
  await app.atRest();
  await button('Top left corner').dragTo(viewport(), { targetPosition: await inView(260, 0) });
  await expectShown(10, 10, CAST);
});

test('a LUT is chosen from a file, and a bad one names its line', async () => {
  const [good, bad] = [join(folder, 'negative.cube'), join(folder, 'bad.cube')];
  writeFileSync(good, 'LUT_1D_SIZE 2\n1 1 1\n0 0 0\n');
  writeFileSync(bad, 'LUT_1D_SIZE 2\n1 1 1\n0 0\n');
  await app.dialogs.open(good);
  await add('Colour Lookup (LUT)');
  await expectShown(300, 150, [51, 102, 153]);
  await app.dialogs.open(bad);
  await button('Choose a file…').click();
  await app.page.getByText('bad.cube, line 3').first().waitFor();
});

test('a photo is developed beside its histogram, with two operations open at once', async () => {
  const editor = editorOf(app);
  const layersHeight = async () =>
    (await app.page.getByRole('list', { name: 'Layers' }).boundingBox()).height;
  expect(await layersHeight()).toBeLessThan(70);

  await add('Develop');
  await button('Auto').click();
  await expect.poll(() => editor.field('Blacks').inputValue()).not.toBe('0');
  await button('Reset Light').click();
  await editor.slider('Vibrance').dblclick();
  await expectShown(300, 150, CAST);

  await type('Exposure', '1');
  await button('Show clipped highlights').click();
  await expectShown(300, 150, [255, 0, 0]);
  await expectShown(100, 150, [176, 176, 176]);
  await button('Show clipped highlights').click();
  await type('Exposure', '0');

  await add('Colour Mixer');
  await button('Develop').click();
  await button('Pick from the picture').click();
  await viewport().click({ position: await inView(300, 150) });
  await type('Orange saturation', '-1');
  await type('Exposure', '-1');
  await expectShown(100, 150, [92, 92, 92]);
  await expectShown(300, 150, [119, 119, 119], 3);
  expect((await editor.history()).slice(1, 4)).toEqual([
    'Add Develop',
    'Develop: Auto',
    'Develop: Reset Light',
  ]);
});
