import { writeFileSync } from 'node:fs';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { expect, test, vi } from 'vitest';
import { put, quickPlace } from '../support/quick-batch';

const ROWS = 'file,sku,price,stock\na,A1,1,5\nb,B1,2,5\nc,C1,3,5\n';

function shop(operation = { op: 'text', text: '{data.price}' }) {
  const place = quickPlace({ 'in/a.png': 'a', 'in/b.png': 'b', 'in/c.png': 'c' });
  const data = place.at('rows.csv');
  const outputs = [{ name: '{data.sku}', operations: [operation] }, { name: 'plain/{name}' }];
  const json = JSON.stringify({ version: 1, data, outputs });
  const recipe = recipeFromText(json.replace('LOGOS', place.at('logos').replaceAll('\\', '/')));
  const save = (rows) => writeFileSync(data, rows);
  const run = async (rows, settings) => {
    save(rows);
    const report = await place.run({ recipe, ...settings });
    return { ...report, statuses: report.files.map(({ status }) => status).join(' ') };
  };
  return { ...place, recipe, save, run };
}

test.each(['auto', 'update'])('%s redoes just the output whose value changed', async (ifExists) => {
  const { run, texts } = shop();
  const { files } = await run(ROWS, { ifExists });
  const resaved = 'Title\nFILE;SKU;Price;Stock\nc;C1;3;0\nb;B1;2;0\na;A1;1;0';
  expect((await run(resaved, { ifExists })).statuses).toBe('skipped skipped skipped');
  const changed = ROWS.replace('B1,2', 'B1,9');
  expect((await run(changed, { ifExists, dryRun: true })).statuses).toBe('skipped planned skipped');
  const again = await run(changed, { ifExists });
  expect(texts()['B1.png']).toBe('text(b)9');
  expect(again.files[1].outputs).toEqual(files[1].outputs);
  expect(again.files[1].message).toMatch(/^\S+plain.b\.png is up to date\.$/);
});

test('a file that a row names counts by its content', async () => {
  const { run, at } = shop({ op: 'inset', source: 'LOGOS/{data.price}.png' });
  for (const name of ['1', '2']) put(at(`logos/${name}.png`), name);
  expect((await run(ROWS)).statuses).toBe('done done failed');
  put(at('logos/2.png'), 'another');
  const { files } = await run(ROWS, { dryRun: true });
  expect(files.map(({ code, status }) => code ?? status)).toEqual([
    'skipped',
    'planned',
    'not-found',
  ]);
});

test('what does not match is said first, fails alone, and can be retried', async () => {
  const { run, texts, at } = shop();
  const events = [];
  const hooks = {
    onNotice: ({ message }) => events.push(message),
    onResult: () => events.push(''),
  };
  const first = await run('file,sku,price\na,A1,1\nb,B1,\nd,D1,4', { hooks });
  expect(events.slice(0, 2)).toEqual([
    `rows.csv has no row for 1 file: ${at('in/c.png')}.`,
    'rows.csv has 1 row with no file: d (line 4).',
  ]);
  expect(first.unmatched).toEqual({ files: [at('in/c.png')], rows: [{ line: 4, file: 'd' }] });
  expect(first.files.map(({ code }) => code)).toEqual([undefined, 'no-data', 'no-data']);
  expect(texts()).toEqual({ 'A1.png': 'text(a)1', 'plain/a.png': 'a' });
  expect((await run(ROWS, { only: [at('in/b.png'), at('in/c.png')] })).statuses).toBe('done done');
  expect((await run('file,sku\na,A1')).error).toContain('rows.csv has no column "price".');
});

test('shards agree on names that clash', async () => {
  const { run, texts } = shop();
  for (const index of [2, 1])
    await run(ROWS.replace(/[ABC]1/g, 'Mug'), { shard: { index, count: 2 } });
  expect(texts()).toMatchObject({
    'Mug-1.png': 'text(a)1',
    'Mug-2.png': 'text(b)2',
    'Mug-3.png': 'text(c)3',
  });
});

test('a row that lacks a value keeps its number', async () => {
  const { run, texts } = shop();
  await run('file,sku,price\na,Mug,\nb,Mug,2');
  expect(Object.keys(texts())).toEqual(['Mug-2.png', 'plain/b.png']);
});

test('a watch takes a picture again when its row is saved', async () => {
  const { create, recipe, save, texts } = shop();
  // Each look at the clock finds that the files have had time to settle.
  let now = 0;
  const seen = [];
  const onResult = ({ input, status }) => seen.push(`${input.at(-5)} ${status}`);
  const onProgress = ({ phase }) => phase === 'watching' && (now += 2000);
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  save(ROWS.replace('c,C1,3,5\n', ''));
  const run = create({ recipe, watch: true, hooks: { onResult, onProgress } });
  const ended = run.run();
  await vi.waitUntil(() => seen.length === 3, 20_000);
  expect(seen.splice(0).sort()).toEqual(['a done', 'b done', 'c failed']);
  save(ROWS.replace('B1', 'B2'));
  await vi.waitUntil(() => seen.length === 2, 20_000);
  run.cancel();
  expect((await ended).failed).toBe(0);
  expect(seen.sort()).toEqual(['b done', 'c done']);
  expect(texts()).toMatchObject({ 'B2.png': 'text(b)2', 'C1.png': 'text(c)3' });
});
