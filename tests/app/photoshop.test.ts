import { join } from 'node:path';
import { readInputInfo } from '@main/jobs/open/input';
import { expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf } from '../support/editor';
import { exifSegment, gpsAt, jpegWith } from '../support/metadata';
import { temporaryFolder } from '../support/paths';
import { drawPixels } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';

const ID = '20953ddb-9391-11ec-b4f1-c15674f50bc4';
const SIZE = { width: 48, height: 32 };
const halves = (left, right) => drawPixels(48, 32, 'u8', (x) => [...(x < 24 ? left : right), 255]);

test('an adjustment is changed and limited, and goes by way of a project into a copy with no location', async () => {
  const placedLayer = { id: ID, type: 'raster', ...SIZE, transform: [0, 0, 48, 0, 48, 32, 0, 32] };
  const source = savePsd('poster.psd', {
    ...SIZE,
    linkedFiles: [{ id: ID, name: 'photo.jpg', data: jpegWith(exifSegment(gpsAt(51))) }],
    children: [
      { name: 'Photo', imageData: halves([40, 70, 100], [200, 170, 140]), placedLayer },
      { name: 'Steps', adjustment: { type: 'posterize', levels: 4 } },
    ],
  });
  const app = await launchApp();
  onTestFinished(() => app.quit());
  const [{ page }, editor] = [app, editorOf(app)];
  await app.open(source);
  await app.menu('view.actualSize');
  await editor.expectShown(halves([0, 85, 85], [255, 170, 170]));

  await editor.button('Steps').click();
  await page.getByRole('list', { name: 'Operations' }).getByText('Posterise').click();
  await editor.type('Levels', 2);
  await page.getByRole('tab', { name: 'Effects' }).click();
  const [dark, light] = ['shows from', 'shows up to'].map((edge) =>
    editor.slider(`Layers below ${edge}`),
  );
  await dark.scrollIntoViewIfNeeded();
  const [from, to] = [await editor.within(dark), await editor.within(light)];
  await editor.drag(from, { x: (from.x + to.x) / 2, y: from.y });
  const limited = halves([40, 70, 100], [255, 255, 255]);
  await editor.expectShown(limited);

  const [project, copy] = ['work.lozenge', 'copy.psd'].map((name) => join(temporaryFolder(), name));
  await app.saveAs(project);
  await app.closeAll();
  await app.open(project);
  await app.menu('view.actualSize');
  await editor.expectShown(limited);
  await app.saveAs(copy);
  await page.getByText('The location (GPS) is left out of a copy.').waitFor();

  const [photo, steps] = loadPsd(copy).children;
  expect([photo.placedLayer.id, steps.adjustment]).toEqual([ID, { type: 'posterize', levels: 2 }]);
  expect(steps.blendingRanges.compositeGraphBlendDestinationRange[0]).toBeGreaterThan(100);
  expect((await readInputInfo(copy)).hasLocation).toBe(false);
  expect(app.pageErrors).toEqual([]);
});
