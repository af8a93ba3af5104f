import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { userOf } from '../support/gestures';
import { temporaryFolder } from '../support/paths';
import { writePicture } from '../support/picture-files';
import { drawPixels, pixelAt } from '../support/pictures';

const GREY = [90, 90, 90, 255];
const BLUE = [0, 0, 255, 255];
let app;
afterAll(() => app?.quit());

test('a path is drawn, given a hole, turned, edited, and made a selection and a mask', async () => {
  app = await launchApp();
  const { page } = app;
  const user = await userOf(app);
  const folder = temporaryFolder();
  await app.open(
    await writePicture(
      join(folder, 'grey.png'),
      drawPixels(300, 200, 'u8', () => GREY),
    ),
  );
  const holding = async (key, act) => {
    await page.keyboard.down(key);
    await act();
    await page.keyboard.up(key);
  };
  /** In the picture's pixels. */
  const marks = async (name) => {
    const camera = await user.camera();
    const text = await page.locator(`[data-marks=${name}]`).getAttribute('d');
    return [...text.matchAll(/M(\S+) (\S+?)h/g)].map(([, x, y]) =>
      [x - camera.x, y - camera.y].map((value) => Math.round(value / camera.zoom)),
    );
  };
  const expectMarks = (name, points) => expect.poll(() => marks(name)).toEqual(points);

  await user.press('p');
  await user.enter('Fill colour', 'blue');
  await user.click([80, 30]);
  await user.dragTo([220, 30], [250, 60]);
  await expectMarks('handles', [
    [190, 0],
    [250, 60],
  ]);
  await user.click([5, 5]);
  await app.menu('edit.undo');
  await user.click([220, 170]);
  await user.press('Enter');
  // It goes on from its loose end.
  await user.click([220, 170]);
  await user.click([80, 170]);
  await user.click([80, 30]);
  await user.expectStep('Close Path');
  await holding('Alt', () => user.click([100, 60]));
  for (const point of [
    [140, 60],
    [100, 110],
    [100, 60],
  ])
    await user.click(point);
  expect(await user.rows('Layers')).toEqual(['Path 1', 'grey']);

  await user.press('Shift+T');
  await user.enter('Layer angle', 180);
  await user.press('a');
  await app.menu('view.zoomIn');
  const [first, smooth, ...rest] = await marks('points');
  await user.dragTo(first, [first[0] + 20, first[1] + 10]);
  await expectMarks('points', [[first[0] + 20, first[1] + 10], smooth, ...rest]);
  await user.click(smooth);
  const [before, after] = await marks('handles');
  await holding('Alt', () => user.dragTo(after, [smooth[0] - 30, smooth[1]]));
  await expectMarks('handles', [before, [smooth[0] - 30, smooth[1]]]);
  await holding('Alt', () => user.click(smooth));
  await expectMarks('handles', []);
  const middle = [(rest[0][0] + rest[1][0]) / 2, rest[0][1]];
  await holding('Alt', () => user.click(middle));
  await expectMarks('chosen', [middle]);
  await user.press('Delete');
  expect((await user.history()).slice(-5)).toEqual([
    'Move Point',
    'Move Handle',
    'Convert Point',
    'Add Point',
    'Delete Point',
  ]);

  const hole = [rest[2][0] - 10, rest[2][1] - 10];
  const spots = (pixels) => [[150, 80], hole, [5, 5]].map(([x, y]) => pixelAt(pixels, x, y));
  expect(spots(await user.exportTo(join(folder, 'shape.png')))).toEqual([BLUE, GREY, GREY]);

  await user.viewport.press('ControlOrMeta+Enter');
  await page.getByRole('img', { name: 'Selection' }).waitFor({ state: 'attached' });
  await app.menu('select.none');
  await user.button('Mask Layer Below with Path').click();
  await user.expectStep('Mask with Path');
  expect(await user.rows('Layers')).toEqual(['grey']);
  await app.atRest();
  await user.dragTo(rest[0], [2, 2]);
  await user.expectStep('Move Point');
  const cut = await user.exportTo(join(folder, 'cut.png'));
  expect([...spots(cut), pixelAt(cut, 5, 190)].map(([, , , alpha]) => alpha)).toEqual([
    255, 0, 255, 0,
  ]);
  expect(app.pageErrors).toEqual([]);
});
