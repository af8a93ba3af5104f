import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
} from 'node:fs';
import { rmSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '@main/batch/contents';
import { clearLeftovers } from '@main/system/disk/temporary-files';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { canLinkFolders, temporaryFolder } from '../support/paths';
import { put, quickPlace, textOf } from '../support/quick-batch';

vi.stubEnv('LOZENGE_CACHE', temporaryFolder());

const hasLinks = process.platform !== 'win32';
const statuses = ({ files }) => files.map(({ status }) => status).join();

describe('auto', () => {
  test.each(['auto', 'update'])('%s renumbers when a file is added in front', async (ifExists) => {
    const { at, run, texts } = quickPlace({ 'in/b.png': 'b', 'in/c.png': 'c' });
    await run({ name: 'n-{index}', ifExists });
    put(at('in/a.png'), 'a');
    await run({ name: 'n-{index}', ifExists });
    expect(texts()).toEqual({ 'n-1.png': 'flip(a)', 'n-2.png': 'flip(b)', 'n-3.png': 'flip(c)' });
  });

  test('in a retry, leaves the outputs that would not be made again', async () => {
    const { at, run, texts } = quickPlace({ 'in/b.png': 'b' });
    await run({ name: 'n-{index}' });
    put(at('in/a.png'), 'a');
    await run({ name: 'n-{index}', only: [at('in/a.png')] });
    expect(texts()).toEqual({ 'n-1.png': 'flip(b)', 'n-1-2.png': 'flip(a)' });
  });

  test('converts a second card with the same names, sizes and times, once', async () => {
    const { at, run, texts } = quickPlace();
    const insert = (card) => {
      put(at('in/a.png'), card);
      utimesSync(at('in/a.png'), 1e9, 1e9);
      return run();
    };
    expect(await insert('one')).toMatchObject({ done: 1, notices: [] });
    expect(await insert('two')).toMatchObject({ notices: [expect.stringContaining('numbers')] });
    expect([statuses(await insert('one')), statuses(await insert('two'))]).toEqual([
      'skipped',
      'skipped',
    ]);
    await run({ op: 'invert' });
    expect(texts()).toEqual({ 'a.png': 'flip(one)', 'a-2.png': 'invert(two)' });
  });

  test('never trusts a remembered file that has changed since', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'one' });
    utimesSync(at('in/a.png'), 1e9, 1e9);
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
    onTestFinished(() => vi.useRealTimers());
    await run();
    put(at('in/a.png'), 'two');
    utimesSync(at('in/a.png'), 1e9, 1e9);
    await run();
    expect(texts()).toEqual({ 'a.png': 'flip(one)', 'a-2.png': 'flip(two)' });
  });

  test('keeps an output that is retouched while its replacement is being made', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a' });
    await run();
    await run({ op: 'invert', onRender: () => put(at('out/a.png'), 'mine') });
    expect(texts()).toEqual({ 'a.png': 'mine', 'a-2.png': 'invert(a)' });
  });

  test('accepts a source that is only touched while it is read', async () => {
    const { run, texts } = quickPlace({ 'in/a.png': 'a' });
    await run({ onRender: (input) => utimesSync(input, 1e9, 1e9) });
    expect(texts()).toEqual({ 'a.png': 'flip(a)' });
  });

  test.each([true, false])('fails a source that changes while it is read (%#)', async (hashes) => {
    const { run, texts } = quickPlace({ 'in/a.png': 'a' });
    const { files } = await run({ hashes, onRender: (input) => put(input, 'another') });
    expect([files[0].message, texts()]).toEqual([expect.stringContaining('changed while'), {}]);
  });

  test('knows its results again after the record is lost or damaged', async () => {
    const { at, run, texts } = quickPlace({
      'in/a.png': 'a',
      'in/b.png': 'b',
      'out/b.png': 'mine',
    });
    await run();
    for (const page of readdirSync(at('out/.lozenge-record')))
      writeFileSync(at(`out/.lozenge-record/${page}`), '{"version":1,"no');
    expect(statuses(await run())).toBe('skipped,skipped');
    await run({ op: 'invert' });
    expect(texts()).toEqual({ 'a.png': 'invert(a)', 'b.png': 'mine', 'b-2.png': 'invert(b)' });
  });

  test('does not take the output of another template for a numbered copy', async () => {
    const { run, texts } = quickPlace({ 'in/a.png': 'a', 'out/a.png': 'mine' });
    await run({ name: '{name}-2' });
    await run({ op: 'invert' });
    expect(texts()).toEqual({ 'a.png': 'mine', 'a-2.png': 'flip(a)', 'a-3.png': 'invert(a)' });
  });

  test('numbers frames as a set, and makes up missing ones', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a', 'out/a-0002.png': 'mine' });
    await run({ outputs: [{ frames: 2 }] });
    rmSync(at('out/a-2-0002.png'));
    await run({ outputs: [{ frames: 2 }] });
    expect(texts()).toEqual({
      'a-0002.png': 'mine',
      'a-2-0001.png': 'flip(a) 1',
      'a-2-0002.png': 'flip(a) 2',
    });
  });

  test('gives in a dry run the names of the real one, and changes nothing', async () => {
    const { at, run } = quickPlace({ 'in/a.png': 'a', 'in/b.png': 'b' });
    await run();
    put(at('in/b.png'), 'other');
    const everything = () => readdirSync(at('out'), { recursive: true });
    const before = everything();
    const dry = await run({ dryRun: true });
    expect([statuses(dry), everything()]).toEqual(['skipped,planned', before]);
    const outputsOf = ({ files }) => files.map(({ outputs }) => outputs);
    expect(outputsOf(dry)).toEqual(outputsOf(await run()));
  });

  test('lets several cards be converted into one folder at the same time', async () => {
    const cards = ['1', '2', '3', '4'];
    const { run, texts } = quickPlace(Object.fromEntries(cards.map((n) => [`${n}/a.png`, n])));
    await Promise.all(cards.map((from) => run({ from })));
    expect(Object.values(texts()).sort()).toEqual(cards.map((n) => `flip(${n})`));
    for (const from of cards) expect(statuses(await run({ from }))).toBe('skipped');
  });

  test.runIf(canLinkFolders())('works for shards that share only the destination', async () => {
    const { at, run, texts } = quickPlace({ 'in/b.png': 'b', 'in/c.png': 'c' });
    await run({ name: 'n-{index}' });
    put(at('in/a.png'), 'a');
    cpSync(at('in'), at('elsewhere'), { recursive: true });
    symlinkSync(at('out'), at('mounted'), 'junction');
    await run({ name: 'n-{index}', shard: { index: 1, count: 2 } });
    vi.stubEnv('LOZENGE_CACHE', temporaryFolder());
    await run({
      name: 'n-{index}',
      shard: { index: 2, count: 2 },
      from: 'elsewhere',
      to: 'mounted',
    });
    expect(texts()).toEqual({ 'n-1.png': 'flip(a)', 'n-2.png': 'flip(b)', 'n-3.png': 'flip(c)' });
    expect(readdirSync(at('out/.lozenge-record'))).toHaveLength(1);
  });
});

test('a machine whose clock is ahead leaves the files that another is making', async () => {
  const { at } = quickPlace();
  const foreign = at('.lozenge-00000000-1-000000000000.tmp');
  mkdirSync(foreign);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 24 * 3600_000 });
  onTestFinished(() => vi.useRealTimers());
  await clearLeftovers(at(''));
  expect(existsSync(foreign)).toBe(true);
});

test('update keeps a retouched output until its source or recipe changes', async () => {
  const { at, run, texts } = quickPlace({ 'in/a.png': 'a' });
  await run({ ifExists: 'update' });
  put(at('out/a.png'), 'mine');
  utimesSync(at('in/a.png'), 1e9, 1e9);
  expect(statuses(await run({ ifExists: 'update' }))).toBe('skipped');
  await run({ ifExists: 'update', op: 'invert' });
  expect(texts()).toEqual({ 'a.png': 'invert(a)' });
});

test.each(['auto', 'skip', 'update', 'overwrite'])(
  'with %s, outputs beside their sources are not edited again after a move',
  async (ifExists) => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a', 'in/b.png': 'b' });
    await run({ to: 'in', name: '{name}-x', ifExists });
    renameSync(at('in'), at('moved'));
    rmSync(at('moved/b.png'));
    vi.stubEnv('LOZENGE_CACHE', temporaryFolder());
    await run({ from: 'moved', to: 'moved', name: '{name}-x', ifExists });
    expect(texts('moved')).toEqual({ 'a.png': 'a', 'a-x.png': 'flip(a)', 'b-x.png': 'flip(b)' });
  },
);

test.runIf(canLinkFolders())('outputs in a linked folder are not taken for inputs', async () => {
  const { at, run, texts } = quickPlace({ 'in/a.png': 'a', 'library/b.png': 'b' });
  symlinkSync(at('library'), at('in/linked'), 'junction');
  await run({ to: 'in' });
  expect(statuses(await run({ to: 'in' }))).toBe('skipped,skipped');
  expect(texts('library')).toEqual({ 'b.png': 'b', 'b-2.png': 'flip(b)' });
});

test('what version 0.1 noted in the cache is neither edited again nor lost', async () => {
  const pictures = { 'in/a.png': 'a', 'in/a-x.png': 'flip(a)', 'in/b.png': 'b' };
  const { at, run, texts } = quickPlace({ ...pictures, 'out/b-x.png': 'retouched' });
  const note = (folder, name, source) => {
    const log = join(process.env.LOZENGE_CACHE, 'batch', `${digest(at(folder))}.log`);
    mkdirSync(dirname(log), { recursive: true });
    writeFileSync(log, `\n${digest(name)} ${digest(at(source))} fingerprint 15`);
  };
  note('in', 'a-x.png', 'in/a.png');
  note('out', 'b-x.png', 'in/b.png');
  expect(statuses(await run({ to: 'in', name: '{name}-x' }))).toBe('skipped,done');
  await run({ name: '{name}-x', ifExists: 'update' });
  expect(texts()['b-x.png']).toBe('retouched');
});

test.concurrent.for([
  ['auto', { 'scan.png': 'flip(one)', 'scan-2.png': 'flip(two)' }],
  ['rename', { 'scan.png': 'flip(one)', 'scan-2.png': 'flip(two)' }],
  ['skip', { 'scan.png': 'flip(one)' }],
  ['overwrite', { 'scan.png': 'flip(two)' }],
])(
  'in a watch with %s, a new file comes under an old name',
  async ([ifExists, all], { expect }) => {
    const { at, create, texts } = quickPlace({ 'in/scan.png': 'one' });
    let results = 0;
    const run = create({ watch: true, ifExists, hooks: { onResult: () => results++ } });
    const ended = run.run();
    await expect.poll(() => results).toBe(1);
    rmSync(at('in/scan.png'));
    put(at('in/scan.png'), 'two');
    await expect.poll(() => results).toBe(2);
    run.cancel();
    expect([(await ended).done, texts()]).toEqual([Object.keys(all).length, all]);
  },
);

describe('in place', () => {
  const IN_PLACE = { to: 'in', ifExists: 'overwrite' };

  test('a finished run leaves nothing behind, and may be made again', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a' });
    await run(IN_PLACE);
    await run(IN_PLACE);
    expect([texts('in'), readdirSync(at('in'))]).toEqual([{ 'a.png': 'flip(flip(a))' }, ['a.png']]);
  });

  test('a run with a failure is finished, not repeated, even when it insists', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a', 'in/b.png': 'broken' });
    await run(IN_PLACE);
    put(at('in/b.png'), 'b');
    expect(statuses(await run({ ...IN_PLACE, outputs: [{ allowLoss: true }] }))).toBe(
      'skipped,done',
    );
    expect(texts('in')).toEqual({ 'a.png': 'flip(a)', 'b.png': 'flip(b)' });
  });

  test('a part of a job never edits a file twice', async () => {
    const { at, run, texts } = quickPlace({ 'in/a.png': 'a', 'in/b.png': 'b' });
    for (const index of [1, 1, 2, 2]) await run({ ...IN_PLACE, shard: { index, count: 2 } });
    await run({ ...IN_PLACE, listed: [at('in/a.png')] });
    expect(texts('in')).toEqual({ 'a.png': 'flip(a)', 'b.png': 'flip(b)' });
  });

  test.runIf(hasLinks)('links stay links, and what they lead to is edited once', async () => {
    const { at, run } = quickPlace({ 'in/b.png': 'b', 'library/c.png': 'c' });
    const links = { 'in/a.png': 'b.png', 'in/c.png': '../library/c.png', 'in/d.png': 'c.png' };
    for (const [link, target] of Object.entries(links)) symlinkSync(target, at(link));
    expect(statuses(await run(IN_PLACE))).toBe('skipped,done,done,skipped');
    expect(Object.keys(links).every((link) => lstatSync(at(link)).isSymbolicLink())).toBe(true);
    expect([textOf(at('in/b.png')), textOf(at('library/c.png'))]).toEqual(['flip(b)', 'flip(c)']);
  });

  test.runIf(hasLinks && existsSync('/dev/shm'))('a link may lead to another disk', async () => {
    const { at, run } = quickPlace({ 'in/b.png': 'b' });
    const far = join(mkdtempSync('/dev/shm/lozenge-test-'), 'a.png');
    onTestFinished(() => rmSync(dirname(far), { recursive: true }));
    put(far, 'a');
    symlinkSync(far, at('in/a.png'));
    await run(IN_PLACE);
    expect([textOf(far), readdirSync(dirname(far))]).toEqual(['flip(a)', ['a.png']]);
  });

  test.runIf(hasLinks)('but a link to anything else is not followed', async () => {
    const { at, run, texts } = quickPlace({
      'in/a.png': 'a',
      'out/b.png': 'b',
      'mine.png': 'mine',
    });
    symlinkSync(at('mine.png'), at('out/a.png'));
    await run({ ifExists: 'overwrite' });
    expect([texts()['a.png'], textOf(at('mine.png'))]).toEqual(['flip(a)', 'mine']);
  });

  test.runIf(hasLinks)(
    'a file keeps its extended attributes, also by way of the trash',
    async ({ skip }) => {
      const { getAttribute, setAttribute } = await import('@napi-rs/xattr');
      const { at, run } = quickPlace({ 'in/a.png': 'a' });
      await setAttribute(at('in/a.png'), 'user.xdg.tags', 'best').catch(() => skip());
      const beforeReplacing = async (_, real) => renameSync(real, at('trash.png'));
      await run({ ...IN_PLACE, hooks: { beforeReplacing } });
      expect([textOf(at('in/a.png')), textOf(at('trash.png'))]).toEqual(['flip(a)', 'a']);
      expect(String(await getAttribute(at('in/a.png'), 'user.xdg.tags'))).toBe('best');
    },
  );
});
