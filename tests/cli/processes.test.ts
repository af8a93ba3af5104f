import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { RunnerHost } from '@main/app/batch/runner-host';
import { ProcessPool } from '@main/batch/process-pool';
import { projectRoot } from '@main/system/runtime/locations';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeOf } from '@shared/files/recipe/recipe';
import { namesIn, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';

const FLIP = [{ op: 'flip', values: {} }];
const FAULTS = JSON.stringify(join(projectRoot, 'tests/support/batch-faults.cjs'));

async function place() {
  const root = temporaryFolder();
  const at = (name) => join(root, name);
  await writePictures(at('in'), ['a.png', 'hang.png']);
  vi.stubEnv('NODE_OPTIONS', `--require ${FAULTS}`);
  vi.stubEnv('CHILD_LIST', at('children'));
  vi.stubEnv('LOZENGE_CACHE', at('cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  return at;
}

function isRunning(pid) {
  try {
    return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}

test('a pool checks requests, passes on progress and cancelling, and holds nothing when idle', async () => {
  const at = await place();
  const held = () => process.getActiveResourcesInfo().filter((kind) => /Process|Pipe/.test(kind));
  const before = held();
  const pool = new ProcessPool(1);
  onTestFinished(() => pool.close());
  const output = { stagedPath: at('staged'), finalPath: at('out.png'), replacesOriginal: false };
  const outputs = [{ ...output, operations: FLIP, options: { format: 'png' } }];
  const render = (name, options) =>
    pool.run('file.render', { input: at(name), read: {}, outputs }, options);

  const stop = new AbortController();
  const hanging = render('in/hang.png', { signal: stop.signal });
  expect(held()).not.toEqual(before);
  stop.abort();
  await expect(hanging).rejects.toMatchObject({ name: 'AbortError' });

  const fractions = [];
  const { files } = await render('in/a.png', { onProgress: (value) => fractions.push(value) });
  expect([files[0][0].path, fractions.at(-1)]).toEqual([at('staged'), 1]);
  await expect(pool.run('file.render', { input: at('in/a.png') })).rejects.toThrow('not valid');
  await expect.poll(held).toEqual(before);
});

test.runIf(process.platform === 'linux')(
  'a runner’s crash is reported, the next one finishes the run, and none outlives its pipe',
  async () => {
    const at = await place();
    const runners = [];
    const write = (_subject, text) => runners.push(...(/(?<=^is process )\d+/.exec(text) ?? []));
    const host = new RunnerHost({ adapter: process.env.LOZENGE_ADAPTER, log: { write } }, {});
    onTestFinished(() => host.stop());
    const job = {
      paths: [at('in')],
      destination: at('out'),
      recipe: formatRecipe(recipeOf(FLIP)),
      ifExists: 'auto',
    };
    const onProgress = ({ results }) =>
      results.length > 0 && process.kill(Number(runners[0]), 'SIGKILL');
    await expect(host.caller.request('run.start', job, { onProgress })).rejects.toMatchObject({
      code: 'crashed',
      message: 'The process that runs batches stopped (SIGKILL).',
    });
    const children = readFileSync(at('children'), 'utf8').trim().split('\n');
    await expect.poll(() => children.filter(isRunning)).toEqual([]);

    vi.stubEnv('NODE_OPTIONS', '');
    const { report } = await host.caller.request('run.start', job);
    expect(report).toMatchObject({ done: 1, skipped: 1 });
    expect(namesIn(at('out'))).toEqual(['a.png', 'hang.png']);

    const watching = host.caller.request(
      'run.start',
      { ...job, watch: true },
      { onProgress: () => host.stop() },
    );
    await expect(watching).rejects.toThrow('stopped (status 0)');
    expect(runners.filter(isRunning)).toEqual([]);
  },
);
