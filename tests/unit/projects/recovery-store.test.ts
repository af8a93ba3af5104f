import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { RecoveryStore } from '@main/storage/recovery/recovery-store';
import { committed, record, startHistory, undo } from '@shared/document/history';
import { changeLayer } from '@shared/document/layer-edits';
import { describeChange } from '@shared/files/project/history-log';
import { unpackHistory } from '@shared/files/project/packed-history';
import { expect, test, vi } from 'vitest';
import { photoDocument } from '../../support/documents';
import { temporaryFolder } from '../../support/paths';

const flushed = vi.hoisted(() => []);

vi.mock('node:fs/promises', async (original) => {
  const fs = await original<typeof import('node:fs/promises')>();
  async function open(path, ...rest) {
    const file = await fs.open(path, ...rest);
    const note = async () => void flushed.push(path);
    return Object.assign(file, { sync: note, datasync: note });
  }
  return { ...fs, open };
});

const assets = new AssetStore(temporaryFolder());
const storeIn = (folder) => new RecoveryStore(folder, assets);
const tab = { name: 'photo.jpg', modified: true, position: 0, active: true };

function renamed(history, name) {
  const document = committed(history);
  return record(history, 'Rename', changeLayer(document, document.layers[0].id, { name }));
}

/** Keeps each history in turn, and returns the file with its length after each. */
async function keepAll(histories, store = undefined, folder = temporaryFolder()) {
  const path = join(folder, 'one.jsonl');
  const lengths = [];
  store ??= storeIn(folder);
  for (const [at, history] of histories.entries()) {
    const change = await describeChange(histories[at - 1]?.entries ?? [], history, async () => {});
    await store.keep('one', { tab }, change, at === 0);
    lengths.push(statSync(path).size);
  }
  return { folder, path, lengths };
}

const restored = async (folder) => unpackHistory((await storeIn(folder).restore('one')).history);

test('a file cut at any byte gives the last history that it holds whole', async () => {
  const histories = [startHistory(photoDocument())];
  for (const next of [(now) => renamed(now, 'é'), undo, (now) => renamed(now, 'two\nlines')]) {
    histories.push(next(histories.at(-1)));
  }
  const { folder, path, lengths } = await keepAll(histories);
  const whole = readFileSync(path);
  for (let cut = lengths[0]; cut <= whole.length; cut++) {
    writeFileSync(path, whole.subarray(0, cut));
    // A line is whole without its line feed.
    const expected = histories[lengths.findLastIndex((length) => length - 1 <= cut)];
    expect(await restored(folder)).toEqual(expected);
  }
});

test('an edit adds its own size to the file, however long the history', async () => {
  let history = startHistory(photoDocument());
  for (let step = 0; step < 1000; step++) history = renamed(history, `Name ${step}`);
  const last = renamed(history, 'Last');
  const { folder, lengths } = await keepAll([history, last]);
  expect(lengths[0]).toBeLessThan(150_000);
  expect(lengths[1] - lengths[0]).toBeLessThan(300);
  expect(await restored(folder)).toEqual(last);
});

test('a change is refused when its file has gone, so that the whole is sent again', async () => {
  const { folder, path } = await keepAll([startHistory(photoDocument())]);
  rmSync(path);
  await expect(storeIn(folder).keep('one', { tab }, '{}', false)).rejects.toThrow(path);
});

test.each([
  ['drop', []],
  ['offer', [{ resumes: false }]],
  ['resume', [{ resumes: true }]],
])('a window that goes can %s its documents', async (fate, expected) => {
  const folder = temporaryFolder();
  const store = storeIn(folder);
  await keepAll([startHistory(photoDocument())], store, folder);
  expect((await store.list()).documents).toEqual([]);
  await store.release(fate);
  expect((await store.list()).documents).toMatchObject(expected);
  expect(await store.assetsInUse()).toHaveLength(expected.length);
});

test('a damaged file is set aside, a newer one keeps its place, and both keep their assets', async () => {
  const { folder } = await keepAll([startHistory(photoDocument())]);
  const [asset, another] = ['7', '8'].map((digit) => `asset:${digit.repeat(64)}`);
  writeFileSync(join(folder, 'newer.jsonl'), `{"version":99}\n["${asset}"]\n`);
  writeFileSync(join(folder, 'broken.jsonl'), `\0\0\0\n["${another}"]\n`);
  const store = storeIn(folder);
  const { documents, problems } = await store.list();
  expect(documents).toMatchObject([{ id: 'one', name: 'photo.jpg' }]);
  expect(problems.sort()).toEqual([
    expect.stringContaining('broken.jsonl: the file is damaged'),
    expect.stringContaining('newer.jsonl: it was saved by a newer Lozenge'),
  ]);
  expect(readdirSync(folder).sort()).toEqual(['broken.jsonl.damaged', 'newer.jsonl', 'one.jsonl']);
  expect(await store.assetsInUse()).toEqual(expect.arrayContaining([asset, another]));
});

test('each asset is flushed once, ahead of the first line that names it', async () => {
  const folder = temporaryFolder();
  const store = storeIn(folder);
  const keep = async (texts, afresh) => {
    const added = await Promise.all(texts.map((text) => assets.addBytes(text, Buffer.from(text))));
    flushed.length = 0;
    const layers = added.map((source) => ({ ...photoDocument().layers[0], source }));
    const history = startHistory({ ...photoDocument(), layers, assets: {} });
    await store.keep('one', { tab }, await describeChange([], history, async () => {}), afresh);
    return assets.pathOf(added.at(-1));
  };
  const photo = await keep(['photo'], true);
  expect(flushed).toEqual([photo, assets.folder, expect.stringMatching(/\.tmp$/), folder]);
  const { ino } = statSync(photo);
  const stroke = await keep(['photo', 'stroke'], false);
  expect(flushed).toEqual([stroke, assets.folder, join(folder, 'one.jsonl')]);
  expect(statSync(photo).ino).toBe(ino);
});

test('a folder that cannot be read is never taken for one that needs no assets', async () => {
  const notFolder = join(temporaryFolder(), 'recovery');
  writeFileSync(notFolder, '');
  await expect(storeIn(notFolder).assetsInUse()).rejects.toThrow(`Cannot open ${notFolder}`);
  expect((await storeIn(notFolder).list()).problems).toHaveLength(1);
  expect(await storeIn(join(temporaryFolder(), 'absent')).assetsInUse()).toEqual([]);
});

const crowded = (history) => {
  const document = committed(history);
  return record(history, 'Crowd', { ...document, layers: Array(1001).fill(document.layers[0]) });
};

test('a record that would not open again does not replace the last good one', async () => {
  const good = renamed(startHistory(photoDocument()), 'kept');
  const { folder } = await keepAll([good]);
  await expect(keepAll([crowded(good)], undefined, folder)).rejects.toThrow('would not open again');
  expect(await restored(folder)).toEqual(good);
});

test('a file that ends past the limits gives back the steps before that', async () => {
  const good = renamed(startHistory(photoDocument()), 'kept');
  const { folder } = await keepAll([good, crowded(good)]);
  expect((await storeIn(folder).restore('one')).stepsLeftOut).toBe(1);
  expect(await restored(folder)).toEqual(good);
});
