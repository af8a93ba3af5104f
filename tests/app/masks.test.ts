import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { writePicture } from '../support/editor';
import { userOf } from '../support/gestures';
import { blobIn, pasted } from '../support/pasted-objects';
import { temporaryFolder } from '../support/paths';
import { drawPixels, pixelAt } from '../support/pictures';

const app = await launchApp();
afterAll(() => app.quit());

const [SKY, GRASS] = [
  [120, 170, 230, 255],
  [70, 130, 50, 255],
];

test('a sky is darkened and an object removed, and both can be changed in the saved project', async () => {
  const user = await userOf(app);
  const field = drawPixels(240, 160, 'u8', (x, y) => (y < 80 ? SKY : GRASS));
  const ball = blobIn({ x: 140, y: 100, width: 40, height: 40 });
  await app.open(
    await writePicture(
      'field.png',
      pasted(field, () => [220, 40, 30, 255], ball),
    ),
  );

  await user.press('k');
  await user.dragTo([60, 10], [60, 50]);
  await user.enter('Exposure', -1);
  await user.press('Shift+W');
  await user.dragTo([132, 92], [188, 148]);
  await user.expectStep('Object Select');
  await app.menu('edit.remove');
  await user.expectStep('Add Content-Aware Fill');
  expect(await user.rows('Operations')).toEqual(['Content-Aware Fill', 'Develop']);

  const folder = temporaryFolder();
  await app.saveAs(join(folder, 'field.lozenge'));
  await app.closeAll();
  await app.open(join(folder, 'field.lozenge'));
  await user.button('Develop').click();
  await user.drag(await user.within(user.button('End of the gradient')), await user.pageAt(60, 78));
  await user.expectStep('Change Linear Gradient');

  const result = await user.exportTo(join(folder, 'result.png'));
  const [top, middle] = [5, 55].map((y) => pixelAt(result, 200, y)[2]);
  expect(top).toBeLessThan(190);
  expect(middle).toBeGreaterThan(top);
  expect(middle).toBeLessThan(SKY[2] - 5);
  expect(pixelAt(result, 160, 120)).toEqual(GRASS);
});
