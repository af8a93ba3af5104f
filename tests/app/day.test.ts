import { once } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { batch, namesIn } from '../support/cli';
import { userOf } from '../support/gestures';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels, pixelAt } from '../support/pictures';
import { BUOY, folderOf, writeShoot } from '../support/shoot';

/** The guide's pictures need more pixels than the test does. */
const SCALE = process.env.LOZENGE_SCREENSHOTS ? 3 : 1;
const at = (x, y) => [x * SCALE, y * SCALE];
const root = temporaryFolder();
const settings = { userData: temporaryFolder(), env: { LOZENGE_CACHE: temporaryFolder() } };
let app, user, folder;

async function start() {
  app = await launchApp(settings);
  [user, folder] = [await userOf(app), folderOf(app)];
}

afterAll(() => app?.quit());

function brightness(picture, [left, top, right, bottom]) {
  let [sum, count] = [0, 0];
  for (let y = top * SCALE; y < bottom * SCALE; y++)
    for (let x = left * SCALE; x < right * SCALE; x++, count++) sum += pixelAt(picture, x, y)[1];
  return sum / count;
}

test('a shoot goes from the card to delivery', { timeout: 300_000 }, async () => {
  const card = join(root, 'Harbour');
  const names = await writeShoot(card, SCALE);
  const originals = names.map((name) => readFileSync(join(card, name)));
  await start();

  // Cull, in the order in which they were taken.
  await folder.open(card);
  await expect.poll(folder.labels).toEqual(names);
  await folder.cell(names[0]).click();
  for (const key of ['5', '3', '4', '3', '3', '4', 'x', '1']) {
    await user.press(key);
    await user.press('ArrowRight');
  }
  await folder.cell(names[0]).click();
  await user.illustrate('folder-grid');
  await app.page.getByRole('group', { name: 'Show at least' }).getByLabel('3 stars').click();
  await expect.poll(folder.labels).toHaveLength(6);

  // Develop the RAW.
  await folder.cell(names[0]).dblclick();
  await user.viewport.waitFor();
  await app.atRest();
  await user.run('develop');
  await user.expectStep('Add Develop');
  await user.enter('Exposure', 0.6);
  const vibrance = user.slider('Vibrance');
  await vibrance.scrollIntoViewIfNeeded();
  await user.drag(await user.within(vibrance), await user.within(vibrance, 0.7));
  await app.atRest();

  // Darken its sky, and take the buoy away.
  await user.press('k');
  await user.dragTo(at(120, 10), at(120, 90));
  await expect.poll(() => user.rows('Operations')).toHaveLength(2);
  await user.field('Exposure').last().click();
  await user.press('ControlOrMeta+A');
  await app.page.keyboard.type('-1.2\n');
  await app.atRest();
  await user.illustrate('folder-gradient');
  await user.press('m');
  await user.dragTo(at(BUOY[0] - 8, BUOY[1] - 8), at(BUOY[0] + 8, BUOY[1] + 8));
  await user.press('Shift+Delete');
  await expect.poll(() => user.rows('Operations')).toHaveLength(3);
  await user.press('v');
  await app.atRest();

  // Give the look to the five others, as one step.
  await user.button('Copy Operations…').click();
  const boxes = app.page.getByRole('dialog').getByRole('checkbox');
  await boxes.first().waitFor();
  expect(await boxes.evaluateAll((all) => all.map((box) => box.checked))).toEqual([
    false,
    true,
    false,
  ]);
  await user.illustrate('folder-copy');
  await user.button('Copy').click();
  await folder.cell(names[5]).click({ modifiers: ['Shift'] });
  await user.button('Paste Operations to 6 Pictures').click();
  const edited = async () => (await folder.labels()).filter((label) => /edited/.test(label)).length;
  await expect.poll(edited).toBe(6);
  await user.press('ControlOrMeta+Z');
  await expect.poll(edited).toBe(1);
  await user.press('ControlOrMeta+Shift+Z');
  await expect.poll(edited).toBe(6);

  // The next one needs more light. The window closes at once after that.
  await user.press('ArrowRight');
  await expect.poll(app.title).toContain(names[1]);
  await app.page.getByRole('list', { name: 'Operations' }).getByText('Develop').click();
  await user.enter('Exposure', 1.4);
  expect(app.pageErrors).toEqual([]);
  const closed = once(app.electron.process(), 'exit');
  await app.electron.evaluate(({ app }) => void setImmediate(() => app.quit()));
  await closed;

  // The folder comes back as it was left.
  await start();
  const stars = ['5 stars', '3 stars', '4 stars', '3 stars', '3 stars', '4 stars'];
  await expect
    .poll(folder.labels)
    .toEqual([
      ...stars.map((rating, index) => `${names[index]}, ${rating}, edited`),
      ...[`${names[6]}, rejected`, `${names[7]}, 1 star`],
    ]);
  await folder.cell(names[0]).dblclick();
  await user.viewport.waitFor();
  await app.atRest();
  const alone = await user.exportTo(join(root, 'alone.png'));
  await user.press('ControlOrMeta+L');
  await app.page.getByRole('group', { name: 'Show at least' }).getByLabel('3 stars').click();
  await user.press('ControlOrMeta+A');
  const opening = app.electron.waitForEvent('window', { timeout: 90_000 });
  await user.button('Export 6 Pictures…').click();
  const window = await opening;
  await app.dialogs.open(join(root, 'delivery'));
  await window.getByRole('button', { name: 'Choose Destination…' }).click();
  await window.getByRole('combobox', { name: 'Format' }).selectOption({ label: 'PNG' });
  await window.getByRole('option', { name: /IMG_9999\.png/ }).waitFor();
  await window.getByRole('button', { name: 'Start' }).click();
  await window.getByText(/^6 files done/).waitFor({ timeout: 120_000 });

  const pngs = names.map((name) => name.replace(/\w+$/, 'png'));
  expect(namesIn(join(root, 'delivery'))).toEqual(pngs.slice(0, 6));
  await batch(root, card, '-o', 'plain', '--format', 'png', '--no-own-edits');
  const read = (place) =>
    Promise.all(pngs.slice(0, 6).map((name) => readPicture(join(root, place, name))));
  const [delivered, plain] = [await read('delivery'), await read('plain')];
  const gain = (index, box) => brightness(delivered[index], box) / brightness(plain[index], box);
  expectPixels(delivered[0], alone);
  expect(gain(0, [60, 0, 160, 10]), 'the sky').toBeLessThan(0.9);
  expect(gain(0, [100, 150, 190, 160]), 'the sea').toBeGreaterThan(1.1);
  const redness = (picture) =>
    pixelAt(picture, ...at(...BUOY))[0] - pixelAt(picture, ...at(...BUOY))[1];
  expect([redness(plain[0]) > 80, redness(delivered[0]) < 0]).toEqual([true, true]);
  const [adjusted, ...pasted] = [1, 2, 3, 4, 5].map((index) => gain(index, [0, 0, 240, 160]));
  expect(Math.min(...pasted)).toBeGreaterThan(1.08);
  expect(adjusted).toBeGreaterThan(Math.max(...pasted) + 0.05);
  expect(names.map((name) => readFileSync(join(card, name)))).toEqual(originals);

  // The command line agrees that they are done, wherever the folder has gone.
  await app.quit();
  renameSync(card, join(root, 'Archive'));
  const again = await batch(
    root,
    'Archive',
    '-o',
    'delivery',
    '--format',
    'png',
    '--exclude',
    'IMG_000*',
  );
  expect([again.skipped, again.done, app.pageErrors]).toEqual([6, 0, []]);
});
