import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { drawPixels } from '../support/pictures';

let app, page, editor;

beforeAll(async () => {
  app = await launchApp();
  page = app.page;
  editor = editorOf(app);
});
afterAll(() => app?.quit());

const expectRows = (names) => expect.poll(() => editor.rows('Layers')).toEqual(names);
const drag = async (from, to, options) =>
  editor.drag(await editor.pageAt(...from), await editor.pageAt(...to), options);
const click = async (...at) => {
  const { x, y } = await editor.pageAt(...at);
  await page.mouse.click(x, y);
};

async function holding(key, work) {
  await page.keyboard.down(key);
  await work();
  await page.keyboard.up(key);
}

/** The left, top and width of each selected layer, from the bottom up. */
async function outlines() {
  const camera = await editor.camera();
  const drawn = await page
    .locator('[data-outline=selected]')
    .evaluateAll((all) => all.map((one) => one.getBBox()).map((box) => [box.x, box.y, box.width]));
  return drawn.map(([x, y, width]) => [x - camera.x, y - camera.y, width].map(Math.round));
}

const expectOutlines = (...boxes) => expect.poll(outlines).toEqual(boxes);

test('three buttons are selected, lined up, spaced, moved, scaled and merged as one', async () => {
  const grey = drawPixels(400, 240, 'u8', () => [90, 90, 90, 255]);
  await app.open(await writePicture('photo.png', grey));
  await app.menu('view.actualSize');
  await page.keyboard.press('u');
  await drag([20, 40], [80, 70]);
  await drag([100, 90], [160, 120]);
  await drag([260, 140], [320, 170]);
  const buttons = ['Rectangle 3', 'Rectangle 2', 'Rectangle 1'];
  await expectRows([...buttons, 'photo']);

  await page.keyboard.press('v');
  await drag([-20, 20], [120, 110]);
  await expectOutlines([20, 40, 60], [100, 90, 60]);
  await holding('Shift', () => click(290, 155));
  await editor.button('Align Top Edges').click();
  await editor.button('Distribute Horizontally').click();
  await expectOutlines([20, 40, 60], [140, 40, 60], [260, 40, 60]);
  await drag([170, 55], [180, 75]);
  await expectOutlines([30, 60, 60], [150, 60, 60], [270, 60, 60]);
  await drag([330, 90], [180, 75]);
  await expectOutlines([30, 60, 30], [90, 60, 30], [150, 60, 30]);
  await page.keyboard.press('Control+z');
  await page.keyboard.press('Control+z');
  await expectOutlines([20, 40, 60], [140, 40, 60], [260, 40, 60]);

  await click(170, 55);
  await drag([170, 55], [174, 55], {
    async whileHeld() {
      await expect.poll(() => page.locator('[data-gap]').allTextContents()).toEqual(['60', '60']);
    },
  });

  await editor.button('Rectangle 1').click();
  await editor.button('Rectangle 3').click({ modifiers: ['Shift'] });
  await editor.button('Rectangle 2').click({ modifiers: ['ControlOrMeta'] });
  await expectOutlines([20, 40, 60], [260, 40, 60]);
  await page.keyboard.press('Control+j');
  await expectRows(['Rectangle 3 copy', 'Rectangle 1 copy', ...buttons, 'photo']);
  await page.keyboard.press('Control+e');
  await expectRows(['Rectangle 3 copy', ...buttons, 'photo']);
  await editor.button('Rectangle 2').click({ modifiers: ['Shift'] });
  await page.keyboard.press('Delete');
  await expectRows(['Rectangle 1', 'photo']);

  await page.keyboard.press('Control+r');
  const ruler = await editor.within(page.locator('[data-ruler=y]'));
  await editor.drag(ruler, await editor.pageAt(120, 100));
  await drag([50, 55], [153, 100]);
  await page.keyboard.press('Shift+T');
  await expect.poll(() => page.getByLabel('Layer X').inputValue()).toBe('120');
  await page.keyboard.press('v');
  await editor.drag(await editor.pageAt(120, 200), ruler);
  await expect.poll(() => page.locator('[data-guide]').count()).toBe(0);
  expect(app.pageErrors).toEqual([]);
});
