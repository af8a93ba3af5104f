import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf, writePicture } from '../support/editor';
import { page } from '../support/pages';
import { temporaryFolder } from '../support/paths';
import { pixelAt } from '../support/pictures';
import { box, photograph, wall } from '../support/products';

let app;
beforeAll(async () => void (app = await launchApp()));
afterAll(() => app?.quit());

test('cleans a scan, keeps that in a project, and warns of a doubtful cut-out', async () => {
  const scan = page({ angle: 5, light: (x) => 1 - 0.6 * x });
  await app.open(await writePicture('scan.png', scan));
  await app.menu('operation.deskew');
  await app.menu('operation.threshold');
  await app.page.getByRole('radio', { name: 'Adaptive' }).click();
  const project = join(temporaryFolder(), 'scan.lozenge');
  await app.saveAs(project);
  await app.closeAll();
  await app.open(project);
  expect(await editorOf(app).rows('Operations')).toEqual(['Straighten Scan', 'Threshold']);
  const shown = await app.picturePixels(scan);
  const inkIn = (y) =>
    Array.from({ length: 240 }, (_, x) => pixelAt(shown, x, y)[0]).filter((level) => level < 255)
      .length;
  // A level line of text runs from row 100 to row 106, and the next begins at 112.
  expect(inkIn(103)).toBeGreaterThan(60);
  expect([inkIn(109), inkIn(190)]).toEqual([0, 0]);

  const scene = { behind: wall('#eee'), product: box('#236', 150, 100, 110, 200), scale: 0.4 };
  await app.open(await writePicture('box.png', (await photograph(scene)).pixels));
  await app.menu('operation.cut-out-product');
  await app.page.getByText('the product reaches the edge').waitFor();
  await app.atRest();
  expect(app.pageErrors).toEqual([]);
});
