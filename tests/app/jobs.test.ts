import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { turnClockwise } from '../reference/geometry';
import { launchApp } from '../support/app';
import { userOf } from '../support/gestures';
import { writeJobPicture } from '../support/job-pictures';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels, pixelAt } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';

const folder = temporaryFolder();
let app, user;

beforeAll(async () => {
  app = await launchApp();
  user = await userOf(app);
});
afterEach(async () => {
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});
afterAll(() => app?.quit());

async function openPicture(name) {
  const path = await writeJobPicture(name, join(folder, `${name}.png`));
  await app.open(path);
  return readPicture(path);
}

function pixelsIn(picture, [left, top, right, bottom]) {
  const width = right - left;
  return Array.from({ length: width * (bottom - top) }, (_, index) =>
    pixelAt(picture, left + (index % width), top + Math.floor(index / width)),
  );
}

async function write(at, text) {
  await user.press('t');
  await user.click(at);
  await app.page.keyboard.type(text);
  await expect.poll(() => user.rows('Layers')).toContain(text);
}

test('a product is cut out, given a shadow and a caption, and exported', async () => {
  const original = await openPicture('product');
  await user.run('remove background');
  await user.expectStep('Add Remove Background');
  await user.run('drop shadow');
  await user.expectStep('Add Drop Shadow');
  await user.enter('Across', 18);
  await app.atRest();
  await write([380, 445], 'Harbour Lager');
  await user.button('Bold').click();
  await user.button('Centre').click();
  await user.enter('Text colour', '#14683f');
  await user.illustrate('product');
  await user.press('Escape');
  expect(await user.rows('Layers')).toEqual(['Harbour Lager', 'product']);

  const exported = await user.exportTo(join(folder, 'cut-out.png'));
  // The canvas has grown for the shadow, so the label's red lozenge is the landmark.
  const lozengeIn = ({ width, data }) => {
    const start = data.findIndex((red, at) => at % 4 === 0 && red === 216 && data[at + 1] === 54);
    return [(start / 4) % width, Math.floor(start / 4 / width)];
  };
  const [[fromX, fromY], [toX, toY]] = [lozengeIn(original), lozengeIn(exported)];
  const result = (x, y) => pixelAt(exported, x + toX - fromX, y + toY - fromY);
  expect(result(40, 40)[3]).toBe(0);
  expect(result(310, 240), 'the white label').toEqual([255, 255, 255, 255]);
  expect(result(360, 190), 'the glass').toEqual(pixelAt(original, 360, 190));
  const shadow = result(452, 300);
  expect(shadow.slice(0, 3)).toEqual([0, 0, 0]);
  expect(shadow[3]).toBeGreaterThan(90);
  expect(result(262, 300)[3], 'the lit side').toBe(0);
  const inked = (box) => pixelsIn(exported, box).filter((pixel) => `${pixel}` === '20,104,63,255');
  expect(inked([250, 425, 380, 465]).length).toBeGreaterThan(300);
  expect(inked([380, 425, 510, 465]).length).toBeGreaterThan(300);
});

test('a photograph is straightened, cropped and graded', async () => {
  const original = await openPicture('photograph');
  await user.press('c');
  await app.page.getByRole('combobox', { name: 'Aspect ratio' }).selectOption('3:2');
  await user.button('Straighten Along a Line').click();
  await user.dragTo([300, 332], [700, 367]);
  expect(Number(await user.field('Straighten').inputValue())).toBeCloseTo(-5, 1);
  await user.dragTo('bottom-right', [668, 444]);
  await user.illustrate('crop');
  await user.press('Enter');
  await user.expectStep('Straighten and Crop');
  await app.atRest();
  const plain = await user.exportTo(join(folder, 'plain.png'));

  await user.run('brightness');
  await user.enter('Contrast', 1.4);
  await user.run('saturation');
  await user.expectStep('Add Hue and Saturation');
  await user.enter('Saturation', 1.3);
  await user.press('v');
  await user.press('y');
  await user.illustrate('grade');
  const graded = await user.exportTo(join(folder, 'graded.png'));

  expect(graded.width).toBeLessThan(original.width - 60);
  expect(graded.width / graded.height).toBeCloseTo(3 / 2, 1);
  expect(graded.data.every((value, index) => index % 4 !== 3 || value === 255)).toBe(true);
  // The sea has far less red than the sky above it, or than the hills.
  const horizon = (x) => {
    const reds = Array.from({ length: plain.height }, (_, y) => pixelAt(plain, x, y)[0]);
    return reds.findIndex((red, y) => y > plain.height / 2 && red < reds[y - 2] - 20 && red < 100);
  };
  expect(horizon(260)).toBeGreaterThan(0);
  expect(Math.abs(horizon(260) - horizon(plain.width - 4))).toBeLessThanOrEqual(1);
  const colorfulness = (picture) => pixelAt(picture, 400, 5)[2] - pixelAt(picture, 400, 5)[0];
  expect(colorfulness(graded)).toBeGreaterThan(1.5 * colorfulness(plain));
});

test('a graded photograph is reopened, cropped wider, straightened further and turned', async () => {
  const original = await openPicture('photograph');
  await user.press('c');
  await app.page.getByRole('combobox', { name: 'Aspect ratio' }).selectOption('free');
  await user.dragTo([200, 100], [500, 300]);
  await user.press('Enter');
  await expect.poll(user.status).toContain('300 × 200 px');
  await user.press('m');
  await user.dragTo([100, 50], [160, 90]);
  await app.menu('adjustment.invert');
  await user.expectStep('New Invert Layer');
  const project = join(folder, 'graded.lozenge');
  await app.saveAs(project);
  await app.closeAll();
  await app.open(project);

  await user.press('c');
  await app.atRest();
  await user.dragTo('top-left', [150, 60]);
  await user.press('Enter');
  await expect.poll(user.status).toContain('350 × 240 px');
  const wider = await user.exportTo(join(folder, 'wider.png'));
  expect(pixelAt(wider, 0, 0)).toEqual(pixelAt(original, 150, 60));
  expect(pixelAt(wider, 149, 89)).toEqual(pixelAt(original, 299, 149));
  expect(pixelAt(wider, 151, 91)[2]).toBe(255 - pixelAt(original, 301, 151)[2]);

  await user.enter('Straighten', 20);
  await user.button('Apply').click();
  await user.expectStep('Straighten and Crop');
  const straight = await user.exportTo(join(folder, 'straight.png'));
  expect(straight.data.every((value, index) => index % 4 !== 3 || value === 255)).toBe(true);
  await app.menu('image.rotateRight');
  await user.expectStep('Rotate Image Right');
  expectPixels(await user.exportTo(join(folder, 'turned.png')), turnClockwise(straight));
});

test('a screenshot is marked up, with a name blurred and a line redacted', async () => {
  const original = await openPicture('screenshot');
  await write([270, 330], 'Click here last');
  await user.button('Centre').click();
  await user.enter('Text colour', '#e5322d');
  await user.press('Escape');
  await user.press('u');
  await user.dragTo([486, 360], [672, 432]);
  await user.expectStep('Add Rectangle');
  await user.button('Arrow').click();
  await user.dragTo([380, 356], [476, 392]);
  await user.expectStep('Add Arrow');

  // The arrow's layer is still selected.
  await user.press('m');
  await user.dragTo([210, 110], [430, 152]);
  await user.run('blur');
  await user.expectStep('Add Gaussian Blur');
  await user.press('ControlOrMeta+d');

  await user.press('Shift+R');
  await user.dragTo([216, 240], [320, 266]);
  await user.press('Shift+H');
  await app.page.keyboard.down('Shift');
  await user.dragTo([218, 191], [310, 197]);
  await app.page.keyboard.up('Shift');
  await user.press('n');
  for (const at of [
    [30, 130],
    [600, 250],
    [30, 191],
    [486, 360],
  ])
    await user.click(at);
  await user.click([600, 250]);
  await user.press('Delete');
  await expect
    .poll(async () => (await user.rows('Layers')).slice(0, 5))
    .toEqual(['Marker 3', 'Marker 2', 'Marker 1', 'Highlight 1', 'Redaction 1']);
  await user.illustrate('annotate');

  const exported = await user.exportTo(join(folder, 'annotated.png'));
  const red = [229, 50, 45, 255];
  expect(pixelAt(exported, 580, 361), 'the rectangle').toEqual(red);
  expect(pixelAt(exported, 468, 389), 'the head of the arrow').toEqual(red);
  expect(pixelAt(exported, 30, 179), 'a marker').toEqual(red);
  expect(new Set(pixelsIn(exported, [216, 240, 320, 266]).map(String))).toEqual(
    new Set(['0,0,0,255']),
  );
  const [highlighted, plan] = [exported, original].map((one) =>
    pixelsIn(one, [220, 183, 308, 200]),
  );
  expect(highlighted.map(([value]) => value)).toEqual(plan.map(([value]) => value));
  expect(Math.max(...highlighted.map(([, , blue]) => blue))).toBe(0x3b);
  const words = pixelsIn(exported, [190, 310, 370, 345]).filter((pixel) => `${pixel}` === `${red}`);
  expect(words.length).toBeGreaterThan(200);
  const sharpestEdge = (picture) => {
    const greys = pixelsIn(picture, [215, 115, 425, 148]).map(([value]) => value);
    return Math.max(...greys.map((grey, at) => (at % 210 ? Math.abs(grey - greys[at - 1]) : 0)));
  };
  expect(sharpestEdge(original)).toBeGreaterThan(150);
  expect(sharpestEdge(exported)).toBeLessThan(6);
  const untouched = [330, 155, 720, 290];
  expect(`${pixelsIn(exported, untouched)}` === `${pixelsIn(original, untouched)}`).toBe(true);
});

test('a layer of a PSD is scaled by its handles, and the file is sent back', async () => {
  const picture = async (name) =>
    readPicture(await writeJobPicture(name, join(folder, 'part.png')));
  const children = [
    { name: 'Harbour', imageData: await picture('photograph') },
    { name: 'Bottle', imageData: await picture('bottle') },
  ];
  await app.open(savePsd('poster.psd', { width: 720, height: 480, children }));
  await user.button('Bottle').click();
  await user.press('ControlOrMeta+t');
  await user.dragTo('top-left', [240, 160]);
  await user.expectStep('Scale Layer');
  await user.illustrate('psd');
  await app.saveAs(join(folder, 'returned.psd'));
  expect(loadPsd(join(folder, 'returned.psd')).children).toMatchObject([
    { name: 'Harbour' },
    { name: 'Bottle', left: 240, top: 160, right: 720, bottom: 480 },
  ]);
});
