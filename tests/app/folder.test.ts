import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { lozenge, namesIn, writePictures } from '../support/cli';
import { userOf } from '../support/gestures';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels } from '../support/pictures';
import { INVERTING_KERNEL, jsonIn } from '../support/projects';
import { folderOf, writeEdits } from '../support/shoot';

let app, user, folder;

beforeAll(async () => {
  app = await launchApp({ env: { LOZENGE_CACHE: temporaryFolder() } });
  [user, folder] = [await userOf(app), folderOf(app)];
});
afterEach(async () => {
  expect(app.pageErrors).toEqual([]);
  await app.closeAll();
});
afterAll(() => app?.quit());

async function shoot(...names) {
  const place = temporaryFolder();
  await writePictures(place, names, { width: 96, height: 64 });
  return (name = '') => join(place, name);
}

async function edit(name) {
  await folder.cell(name).dblclick();
  await expect.poll(app.title).toContain(name);
  await app.atRest();
}

const hashOf = (path) => createHash('sha256').update(readFileSync(path)).digest('hex');
const operationsIn = (path) =>
  jsonIn(`${path}.lozenge-edits`, 'document.json').layers[0].steps.map(({ op }) => op);

test('paint, a layer and a crop are kept, can be undone later, and travel with the folder', async () => {
  const at = await shoot('a.png', 'b.png', 'c.png', 'd.png');
  await folder.open(at());
  await edit('a.png');
  await user.press('b');
  await user.dragTo([10, 10], [60, 40]);
  await user.expectStep('Brush');
  await app.dialogs.open(at('d.png'));
  await app.menu('layer.addFromFile');
  await expect.poll(() => user.rows('Layers')).toEqual(['d', 'a']);
  await user.press('v');
  await user.dragTo([48, 32], [90, 50]);
  await user.press('c');
  await user.dragTo('top-left', [12, 8]);
  await user.press('Enter');
  await user.expectStep('Crop');
  const shown = await user.exportTo(join(temporaryFolder(), 'shown.png'));

  await app.dialogs.save(at('a.png'));
  await app.menu('file.saveFlattened');
  await app.page.getByText('a.png is this picture’s original').waitFor();
  await app.dismissMessages();

  // Far enough for it to be unloaded.
  await edit('d.png');
  await expect
    .poll(() => readdirSync(join(app.userData, 'assets')))
    .not.toContain(hashOf(at('a.png')));
  await edit('a.png');
  await user.expectStep('Crop');
  await app.closeAll();

  const moved = join(temporaryFolder(), 'moved');
  for (const suffix of ['', '.lozenge-edits'])
    cpSync(at(`a.png${suffix}`), join(moved, `z.png${suffix}`));
  await lozenge(moved, 'apply', 'z.png', '-o', '../applied.png');
  expectPixels(await readPicture(join(moved, '..', 'applied.png')), shown, { tolerance: 1 });
  await app.open(join(moved, 'z.png'));
  expect(await user.rows('Layers')).toEqual(['d', 'a']);
});

test('a stranger’s kernel waits for consent, and a damaged sidecar is set aside', async () => {
  const at = await shoot('a.png', 'b.png');
  await writeEdits(at('b.png'), [{ op: 'kernel', file: 'negative.wgsl' }], {
    'negative.wgsl': INVERTING_KERNEL,
  });
  const stranger = readFileSync(at('b.png.lozenge-edits'));
  writeFileSync(at('a.png.lozenge-edits'), 'broken');
  await folder.open(at());
  await edit('a.png');
  await app.page.getByText('a.png is shown without those edits').waitFor();
  await app.menu('operation.flip');
  await app.page.getByText('which are now in a.png.lozenge-edits.old').waitFor();
  expect(readFileSync(at('a.png.lozenge-edits.old'), 'utf8')).toBe('broken');
  expect((await app.dialogs.takeShown()).filter(({ kind }) => kind === 'ask')).toEqual([]);
  await app.dismissMessages();

  await app.dialogs.answer('Switch Them Off');
  await user.press('PageDown');
  await expect.poll(app.title).toContain('b.png');
  expectPixels(await app.picturePixels({ width: 96, height: 64 }), await readPicture(at('b.png')));
  await app.closeAll();
  expect(readFileSync(at('b.png.lozenge-edits'))).toEqual(stranger);
});

test('a preset is a recipe, and goes to all the chosen pictures', async () => {
  const at = await shoot('a.png', 'b.png', 'c.png');
  await folder.open(at());
  await edit('a.png');
  await app.menu('operation.invert');
  await user.expectStep('Add Invert');
  await app.menu('looks.savePreset');
  await user.field('Name').fill('Night/Day');
  await user.press('Enter');
  await app.page.getByText('Saved the preset').waitFor();
  const recipe = JSON.parse(readFileSync(join(app.userData, 'presets', 'Night_Day.json'), 'utf8'));
  expect(recipe).toMatchObject({ name: 'Night/Day', operations: [{ op: 'invert' }] });

  await folder.cell('c.png').click({ modifiers: ['Shift'] });
  await user.button('Presets').click();
  await user.button('Night/Day').locator('[data-drawn=true]').waitFor();
  await user.button('Night/Day').click();
  await expect.poll(() => namesIn(at()).filter((name) => name.endsWith('-edits'))).toHaveLength(3);
  expect(['a.png', 'c.png'].map((name) => operationsIn(at(name)))).toEqual([
    ['invert'],
    ['invert'],
  ]);
  await app.page.getByRole('tab', { name: 'Operations' }).click();
  await user.button('Reset Edits').click();
  await expect.poll(() => namesIn(at())).toEqual(['a.png', 'b.png', 'c.png']);
});
