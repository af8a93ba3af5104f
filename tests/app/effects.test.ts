import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { drawPixels } from '../support/pictures';

const [WHITE, RED, BLACK] = [
  [255, 255, 255, 255],
  [255, 0, 0, 255],
  [0, 0, 0, 255],
];
const inPatch = (x, y) => x >= 16 && x < 32 && y >= 8 && y < 24;
const drawn = (color) => drawPixels(48, 32, 'u8', color);

test('a shadow is set in the panel, outlasts the fill, and comes back with the project', async () => {
  const app = await launchApp();
  onTestFinished(() => app.quit());
  const [{ page }, editor] = [app, editorOf(app)];
  await app.open(
    await writePicture(
      'paper.png',
      drawn(() => WHITE),
    ),
  );
  await app.menu('view.actualSize');
  await app.dialogs.open(
    await writePicture(
      'patch.png',
      drawPixels(16, 16, 'u8', () => RED),
    ),
  );
  await editor.button('Add Layer from File…').click();
  await expect.poll(() => editor.rows('Layers')).toEqual(['patch', 'paper']);

  await page.getByRole('tab', { name: 'Effects' }).click();
  await page.getByLabel('Apply Drop Shadow').click();
  for (const [name, value] of Object.entries({ Opacity: 100, Angle: 90, Distance: 4, Size: 0 }))
    await editor.type(name, value);
  const shadowed = (face) =>
    drawn((x, y) => (inPatch(x, y) ? face : inPatch(x, y - 4) ? BLACK : WHITE));
  await editor.expectShown(shadowed(RED));
  await editor.type('Fill opacity', 0);
  await editor.expectShown(shadowed(WHITE));
  await app.menu('edit.undo');

  const path = join(temporaryFolder(), 'shadow.lozenge');
  await app.saveAs(path);
  await app.closeAll();
  await app.open(path);
  await app.menu('view.actualSize');
  await editor.button('Effects of patch').waitFor();
  await editor.expectShown(shadowed(RED));
  expect(app.pageErrors).toEqual([]);
});
