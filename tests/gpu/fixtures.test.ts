import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StoredDocuments } from '@main/jobs/open/stored-documents';
import { AssetStore } from '@main/storage/asset-store';
import { currentVersion } from '@main/storage/migrations';
import { MIGRATIONS } from '@main/storage/project/contents';
import { readProject } from '@main/storage/project/read-project';
import { writeProject } from '@main/storage/project/write-project';
import { RecoveryStore } from '@main/storage/recovery/recovery-store';
import { Settings } from '@main/storage/settings';
import { OpenImages } from '@main/jobs/open/open-images';
import { editedDocument } from '@main/jobs/open/edited-input';
import { originalSource } from '@shared/document/references';
import { allLayers } from '@shared/document/layer-tree';
import { exportSettingsSchema } from '@shared/files/output/dialog-settings';
import { unpackHistory } from '@shared/files/project/packed-history';
import { parseRecipe } from '@shared/files/recipe/parse-recipe';
import { describe, expect, test, vi } from 'vitest';
import { engine } from '../support/gpu';
import { projectRoot, temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels } from '../support/pictures';
import { entriesOf } from '../support/projects';

// What an earlier Lozenge saved must always open. A failure here calls for a migration.

const fixtures = join(projectRoot, 'tests', 'fixtures');
const versions = readdirSync(fixtures).filter((name) => name.startsWith('version-'));
const first = (name) => join(fixtures, 'version-1', name);

test('every version of the format has its fixtures', () => {
  expect(versions).toHaveLength(currentVersion(MIGRATIONS));
});

describe.each(versions)('%s', (version) => {
  const path = join(fixtures, version, 'project.lozenge');
  const store = new AssetStore(temporaryFolder());
  const read = () => readProject(path, store, { extent: 'history' });

  test('the project opens whole, and looks as it did when it was saved', async () => {
    const { history, stepsLeftOut, assets, kernels } = await read();
    const entries = entriesOf(path);
    expect([stepsLeftOut, history.undo.length > 10, history.redo.length]).toEqual([0, true, 1]);
    expect(assets).toHaveLength(Object.keys(entries).filter((name) => name.includes('/')).length);
    expect(kernels).toMatchObject([{ name: 'swap.wgsl' }]);
    expect(allLayers(history.document.layers).map(({ kind }) => kind)).toEqual(
      expect.arrayContaining(['image', 'blank', 'text', 'shape', 'group', 'adjustment']),
    );

    const stored = new StoredDocuments(store, new OpenImages(store).keep);
    for (const { document } of unpackHistory(history).entries) await stored.plan(engine, document);
    const preview = join(temporaryFolder(), 'preview.png');
    writeFileSync(preview, entries['preview.png']);
    const pixels = await engine.read((await stored.plan(engine, history.document)).at(0));
    expectPixels(pixels, await readPicture(preview), { tolerance: 2, visibleFrom: 0.05 });
  });

  test.skipIf(version === 'version-1')(
    'the sidecar gives its picture the project’s edits',
    async () => {
      const { document } = (await read()).history;
      const picture = join(temporaryFolder(), 'picture.png');
      copyFileSync(store.pathOf(originalSource(document)), picture);
      const sidecar = join(fixtures, version, 'picture.png.lozenge-edits');
      const other = new AssetStore(temporaryFolder());
      await expect(editedDocument(picture, sidecar, other)).rejects.toMatchObject({
        code: 'untrusted-kernels',
      });
      vi.stubEnv('LOZENGE_ALLOW_KERNELS', '1');
      const edited = await editedDocument(picture, sidecar, other).finally(vi.unstubAllEnvs);
      expect(edited.layers).toEqual(document.layers);
      await new StoredDocuments(other, new OpenImages(other).keep).plan(engine, edited);
    },
  );

  test('the recovery file gives the same history as the project', async () => {
    const folder = temporaryFolder();
    copyFileSync(join(fixtures, version, 'recovery.jsonl'), join(folder, 'saved.jsonl'));
    const { tab, file, history } = await new RecoveryStore(folder, store).restore('saved');
    expect([tab.name, file.path]).toEqual(['project.lozenge', '/pictures/project.lozenge']);
    expect(unpackHistory(history)).toEqual(unpackHistory((await read()).history));
  });
});

test('a drawing in a project of version 1 keeps its size, when it is saved again too', async () => {
  const store = new AssetStore(temporaryFolder());
  const stored = new StoredDocuments(store, new OpenImages(store).keep);
  const [preview, again] = ['preview.png', 'again.lozenge'].map((name) =>
    join(temporaryFolder(), name),
  );
  writeFileSync(preview, entriesOf(first('drawing.lozenge'))['preview.png']);
  const old = await readProject(first('drawing.lozenge'), store, { extent: 'history' });
  await writeProject(again, { history: old.history, store, overwrite: true });

  const { history } = await readProject(again, store, { extent: 'history' });
  const [opened] = unpackHistory(history).entries;
  expect(await stored.plan(engine, opened.document)).toMatchObject({ width: 144, height: 72 });
  const pixels = await engine.read((await stored.plan(engine, history.document)).at(0));
  expectPixels(pixels, await readPicture(preview));
});

describe('marks in a project of version 1', () => {
  async function opened(name) {
    const store = new AssetStore(temporaryFolder());
    const stored = new StoredDocuments(store, new OpenImages(store).keep);
    const { history, stepsLeftOut } = await readProject(first(name), store, { extent: 'history' });
    const preview = join(temporaryFolder(), 'preview.png');
    writeFileSync(preview, entriesOf(first(name))['preview.png']);
    const draw = async (document) => engine.read((await stored.plan(engine, document)).at(0));
    expect(stepsLeftOut).toBe(0);
    return { history, draw, saved: await readPicture(preview) };
  }

  test.each(['marks-turned.lozenge', 'marks-warped.lozenge'])(
    'look as they did in %s',
    async (name) => {
      const { history, draw, saved } = await opened(name);
      expectPixels(await draw(history.document), saved, { tolerance: 1, visibleFrom: 0.05 });
    },
  );

  test('follow the picture, throughout the history', async () => {
    const { history, draw } = await opened('marks-turned.lozenge');
    const { entries } = unpackHistory(history);
    const moves = ({ op }) => op === 'flip' || op === 'rotate';
    for (const { document } of [entries[5], entries[7], ...entries.slice(-2)]) {
      const [layer] = document.layers;
      const others = layer.steps.filter((step) => !moves(step));
      const steps = [...others, ...layer.steps.filter(moves)];
      const mask = layer.mask && { ...layer.mask, stepsBefore: others.length };
      const reordered = { ...document, layers: [{ ...layer, steps, mask }] };
      expectPixels(await draw(reordered), await draw(document), {
        tolerance: 1,
        visibleFrom: 0.05,
      });
    }
  });
});

test('settings of version 1 lose nothing', () => {
  const saved = JSON.parse(readFileSync(first('settings.json'), 'utf8'));
  const { values } = new Settings(first('settings.json'), (error) => expect.fail(String(error)));
  expect(values).toMatchObject(saved);
  expect(exportSettingsSchema.parse(values.preferences.export)).toMatchObject(
    saved.preferences.export,
  );
});

test('a recipe of version 1 loses nothing', () => {
  expect(parseRecipe(readFileSync(first('recipe.json')), 'recipe.json')).toEqual({
    name: 'Two Sizes',
    operations: [
      { op: 'shrink', values: { factor: 2, filter: 'box' } },
      { op: 'inset', values: { source: 'logo.png', anchor: 'bottom-right', x: 4, width: '25%' } },
    ],
    outputs: [
      {
        name: '{name}',
        operations: [],
        options: { format: 'jpg', quality: 80, metadata: 'no-gps' },
      },
      {
        name: '{name}-thumb',
        operations: [{ op: 'resize', values: { width: 32 } }],
        options: { format: 'webp' },
      },
    ],
  });
});
