import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AssetStore } from '@main/storage/asset-store';
import { DiskFullError } from '@main/system/disk/file-errors';
import { migrationFrom, NewerVersionError } from '@main/storage/migrations';
import { readProject } from '@main/storage/project/read-project';
import { writeProject } from '@main/storage/project/write-project';
import { messagesOf } from '@shared/base/notices';
import { createDocument } from '@shared/document/create';
import { record, startHistory } from '@shared/document/history';
import { packHistory } from '@shared/files/project/packed-history';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { imageNamed } from '../../support/documents';
import { temporaryFolder } from '../../support/paths';
import { seededRandom } from '../../support/pictures';
import { alteredCopy, entriesOf, jsonIn } from '../../support/projects';

const disk = vi.hoisted(() => ({ room: Infinity }));

vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  const write = (descriptor, bytes, ...rest) => {
    if ((disk.room -= bytes.length) >= 0) return fs.write(descriptor, bytes, ...rest);
    rest.at(-1)(Object.assign(new Error('No space left'), { code: 'ENOSPC' }));
  };
  const createWriteStream = (path) =>
    fs.createWriteStream(path, { fs: { open: fs.open, close: fs.close, write } });
  return { ...fs, createWriteStream };
});

const folder = temporaryFolder();
const [good, bad] = [join(folder, 'good.lozenge'), join(folder, 'bad.lozenge')];
const store = new AssetStore(temporaryFolder());
const [earlier, later] = [Buffer.alloc(3000, 1), Buffer.alloc(3000, 2)];
let writing, laterEntry;

const read = (path, into = new AssetStore(temporaryFolder())) =>
  readProject(path, into, { extent: 'history' });

beforeAll(async () => {
  const documentOf = async (name, bytes) =>
    createDocument({ ...imageNamed(name, 0), reference: await store.addBytes(name, bytes) });
  const [first, second] = [await documentOf('a.png', earlier), await documentOf('b.png', later)];
  await store.addBytes('of another document', Buffer.from('private'));
  laterEntry = `assets/${second.layers[0].source.slice('asset:'.length)}`;
  const history = packHistory(record(startHistory(first), 'Replace', second));
  writing = { history, store, preview: undefined, overwrite: true };
  await writeProject(good, writing);
});

test('a project holds the files that its history needs, byte for byte, and no others', async () => {
  const assets = Object.entries(entriesOf(good)).filter(([name]) => name.startsWith('assets/'));
  expect(assets.map(([, bytes]) => Buffer.from(bytes))).toEqual([later, earlier]);
  expect(readFileSync(good).toString('latin1', 30, 59)).toBe('mimetypeapplication/x-lozenge');
  expect((await read(good)).history).toEqual(writing.history);
});

test('a disk that fills during a save leaves the old file whole, and nothing beside it', async () => {
  const path = join(temporaryFolder(), 'work.lozenge');
  writeFileSync(path, 'the old project');
  for (const room of [0, 2000, readFileSync(good).length - 1]) {
    disk.room = room;
    const failure = await writeProject(path, writing).catch((error) => error);
    expect(failure).toBeInstanceOf(DiskFullError);
    expect(failure.message).toBe(`Cannot write ${path}: the disk is full.`);
    expect(readFileSync(path, 'utf8')).toBe('the old project');
    expect(readdirSync(join(path, '..'))).toEqual(['work.lozenge']);
  }
  disk.room = Infinity;
});

test('a history too large to open again is shortened when it is saved, with a notice', async () => {
  const layer = { from: 0, patch: { fields: { name: { set: 'x'.repeat(4000) } } } };
  const step = { label: 'x'.repeat(4000), patch: { fields: { layers: { items: [layer] } } } };
  const history = { ...writing.history, undo: Array(9000).fill(step) };
  const notices = messagesOf((await writeProject(bad, { ...writing, history })).notices);
  expect(notices).toEqual([expect.stringContaining('4,500 steps')]);
  expect((await read(bad)).history.undo).toHaveLength(4500);
});

test.each([
  ['too many layers', (layer) => Array(1001).fill(layer)],
  ['a number that JSON cannot hold', (layer) => [{ ...layer, opacity: NaN }]],
  ['no layers', () => []],
])('a document with %s replaces nothing', async (_, layersFrom) => {
  const { document } = writing.history;
  const layers = layersFrom(document.layers[0]);
  const history = { ...writing.history, document: { ...document, layers } };
  const before = readFileSync(good);
  await expect(writeProject(good, { ...writing, history })).rejects.toThrow('would not open again');
  expect(readFileSync(good).equals(before)).toBe(true);
});

describe('refusing', () => {
  const document = (changes) => ({
    'document.json': { ...jsonIn(good, 'document.json'), ...changes },
  });
  const layer = (changes) =>
    document({ layers: [{ ...jsonIn(good, 'document.json').layers[0], ...changes }] });
  const step = { id: 'a', enabled: true, op: 'melt', values: {} };

  test.each([
    ['a newer Lozenge, in version 99', () => ({ 'manifest.json': { version: 99 } })],
    ['it gives no version', () => ({ 'manifest.json': [] })],
    ['it is not a Lozenge project', () => ({ mimetype: 'image/openraster' })],
    ['document.json is missing', () => ({ 'document.json': undefined })],
    ['document.json is not JSON', () => ({ 'document.json': '{"canvas":' })],
    ['not valid at layers.0.opacity', () => layer({ opacity: 2 })],
    ['not valid at layers.0.source', () => layer({ source: '../settings.json' })],
    ['its document has no layers', () => document({ layers: [] })],
    ['it may need a newer Lozenge', () => layer({ steps: [step] })],
    ['b.png is missing', () => ({ [laterEntry]: undefined })],
    ['b.png is not as it was saved', () => ({ [laterEntry]: earlier })],
    ['it names a path outside itself', () => ({ '../escaped': 'x' })],
    ['it names a path outside itself', () => ({ 'assets\\..\\..\\escaped': 'x' })],
    ['it names a path outside itself', () => ({ [join(folder, 'escaped')]: 'x' })],
    ['nested more than 256 deep', () => ({ 'history.json': '['.repeat(100_000) })],
    ['more than 4 million values', () => ({ 'document.json': `[${'0,'.repeat(4e6)}0]` })],
    ['not valid at layers', () => layer({ steps: Array(1001).fill({ ...step, op: 'flip' }) })],
  ])('%s', async (cause, changes) => {
    const before = readFileSync(alteredCopy(good, bad, changes()));
    const { name, message } = await read(bad).catch((error) => error);
    expect(message).toContain(cause);
    expect([name, message.startsWith(`Cannot open ${bad}: `)]).toEqual(['UserError', true]);
    expect(readFileSync(bad).equals(before)).toBe(true);
    expect(readdirSync(folder).sort()).toEqual(['bad.lozenge', 'good.lozenge']);
  });

  /** A copy whose directory gives another unpacked size for a compressed entry. */
  function claiming(entry, size) {
    const bytes = readFileSync(alteredCopy(good, bad, {}));
    bytes.writeUInt32LE(size, bytes.lastIndexOf(entry) - 22);
    writeFileSync(bad, bytes);
    return bad;
  }

  test('sizes past the limits, before anything is unpacked', async () => {
    const into = new AssetStore(temporaryFolder());
    await expect(read(claiming(laterEntry, 4e9), into)).rejects.toThrow('more than 512 MB');
    await expect(read(claiming('history.json', 65e6), into)).rejects.toThrow('larger than 64 MB');
    await expect(read(claiming(laterEntry, 10), into)).rejects.toThrow('too many bytes');
    expect(readdirSync(into.folder)).toEqual([]);
  });

  test('a cut or a changed byte anywhere gives a sentence, or changes nothing', async () => {
    const [whole, random] = [readFileSync(good), seededRandom(3)];
    for (let trial = 0; trial < 150; trial++) {
      // The assets fill the middle, and the structure is at the ends.
      const at = Math.floor(whole.length + (random() - 0.5) * 2400) % whole.length;
      const changed = Buffer.from(whole).fill(~whole[at] & 255, at, at + 1);
      writeFileSync(bad, trial % 10 === 0 ? whole.subarray(0, at) : changed);
      const outcome = await read(bad, store).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.message).toMatch(/^Cannot open .*bad.lozenge: /);
      else expect(outcome.history, `byte ${at}`).toEqual(writing.history);
    }
  });
});

test('migrations run in order from the version of the file', () => {
  const migrations = [(data) => [...data, 'to 2'], (data) => [...data, 'to 3']];
  expect(migrationFrom(1, migrations)([])).toEqual(['to 2', 'to 3']);
  expect(migrationFrom(2, migrations)([])).toEqual(['to 3']);
  expect(migrationFrom(3, migrations)([])).toEqual([]);
  expect(() => migrationFrom(4, migrations)).toThrow(NewerVersionError);
  expect(() => migrationFrom(2, migrations)(null)).toThrow('not what version 2');
});
