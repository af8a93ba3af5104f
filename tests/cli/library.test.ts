import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { schemaFiles } from '../../scripts/docs/write-schemas';
import { flip } from '../reference/core';
import { cliEnvironment, lozenge, filesIn, writePictures } from '../support/cli';
import { cliPath, projectRoot, temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels, pixelAt } from '../support/pictures';

const root = temporaryFolder();
const at = (name) => join(root, name);
const node = (args, options) =>
  promisify(execFile)(process.execPath, args, { cwd: root, env: cliEnvironment, ...options });

/** Runs a program that uses the package, and gives what it returns. It must end by itself. */
async function script(body) {
  const program = `
    import { readFileSync, writeFileSync } from 'node:fs';
    const state = () => [Reflect.ownKeys(globalThis).map(String), { ...process.env }, process.listenerCount('exit')];
    const [before, timer] = [state(), setImmediate];
    const { apply, batch, info, merge } = await import('lozenge');
    const failure = (work) => work.then(() => 'none', (error) => [error instanceof Error, error.code, error.message]);
    const result = await (async () => { ${body} })();
    console.log(JSON.stringify({ result, before, after: state(), sameTimer: timer === setImmediate }));`;
  const { stdout, stderr } = await node(['--input-type=module', '-e', program]);
  const { result, before, after, sameTimer } = JSON.parse(stdout);
  expect([after, sameTimer, stderr]).toEqual([before, true, '']);
  return result;
}

async function expectFlipped(input, output) {
  expectPixels(await readPicture(at(output)), flip(await readPicture(at(input))));
}

beforeAll(async () => {
  await writePictures(root, ['in/a.png', 'in/b.png']);
  await writePictures(root, ['logo-1.png', 'logo-2.png'], { width: 2, height: 2 });
  mkdirSync(at('node_modules'));
  symlinkSync(projectRoot, at('node_modules/lozenge'), 'junction');
});

test('merge makes the same PDF as the command, which info reads', async () => {
  const result = await script(`
    const { paths } = await merge(['in', 'logo-1.png'], { output: 'merged/a.pdf', page: 'a6' });
    return [(await info(paths[0])).frames, await failure(merge('in', { output: 'a.pdf', grid: '0x2' }))];`);
  expect(result).toEqual([3, [true, 'bad-usage', expect.stringContaining('grid must be')]]);
  const command = await lozenge(
    root,
    'merge',
    'in',
    'logo-1.png',
    '-o',
    'merged/b.pdf',
    '--page',
    'A6',
  );
  expect(command).toMatchObject({ status: 0, stderr: '' });
  expect(readFileSync(at('merged/b.pdf'))).toEqual(readFileSync(at('merged/a.pdf')));
});

test('apply and info take files and bytes, and read a changed logo again', async () => {
  const result = await script(`
    const operations = [{ op: 'flip' }];
    const file = await apply('in/a.png', { operations, output: 'out/a.webp', lossless: true });
    const bytes = await apply(readFileSync('in/b.png'), { operations, format: 'png' });
    writeFileSync('out/b.png', bytes.data);
    const layered = await apply(bytes.data, { format: 'ora' });
    for (const logo of ['logo-1', 'logo-2']) {
      writeFileSync('logo.png', readFileSync(logo + '.png'));
      await apply('in/a.png', { operations: [{ op: 'inset', source: 'logo.png' }], output: 'out/' + logo + '.png' });
    }
    const lossless = await apply('in/a.png', { recipe: 'remove-location', format: 'jpg', lossless: true });
    return { file, size: [bytes.width, bytes.height], notices: lossless.notices, info: await info(layered.data) };`);
  expect(result).toMatchObject({
    file: { width: 24, height: 16, paths: [at('out/a.webp')], notices: [] },
    size: [24, 16],
    notices: [{ code: 'option-ignored', message: 'JPEG cannot be lossless.' }],
    info: { format: 'ora', width: 24, layers: 1 },
  });
  await expectFlipped('in/a.png', 'out/a.webp');
  await expectFlipped('in/b.png', 'out/b.png');
  for (const name of ['logo-1.png', 'logo-2.png']) {
    const [logo, marked] = [await readPicture(at(name)), await readPicture(at(`out/${name}`))];
    expect(pixelAt(marked, 1, 1)).toEqual(pixelAt(logo, 1, 1));
  }
});

test('a batch reports its progress, and a file that fails', async () => {
  writeFileSync(at('broken.png'), 'no picture');
  const { report, progress, results } = await script(`
    const [progress, results] = [[], []];
    const report = await batch(['in', 'broken.png'], {
      output: 'many', name: 'x-{name}', operations: [{ op: 'flip' }],
      onProgress: (state) => progress.push(state), onResult: ({ status }) => results.push(status),
    });
    return { report, progress, results };`);
  expect(report).toMatchObject({ done: 2, failed: 1 });
  expect(report.files.find(({ status }) => status === 'failed').code).toMatch(/^[a-z-]+$/);
  expect(progress.at(-1)).toMatchObject({ total: 3, finished: 3, failed: 1 });
  expect(results.sort()).toEqual(['done', 'done', 'failed']);
  await expectFlipped('in/b.png', 'many/x-b.png');
});

test('every failure is an Error with a code, and writes nothing', async () => {
  const failures = await script(`
    const stop = new AbortController();
    const stopped = { output: 'none', signal: stop.signal, onProgress: () => stop.abort('enough') };
    return [
      await failure(apply('missing.png', { output: 'none/a.png' })),
      await failure(apply('in/a.png', { qualty: 3 })),
      await failure(apply('in/a.png', { quality: 300 })),
      await failure(apply('in/a.png', { operations: [{ op: 'flop' }] })),
      await failure(apply('in/a.png', { output: 'in/a.png' })),
      await failure(info(readFileSync('in/a.png').subarray(0, 60))),
      await failure(info('in/a.png', { signal: AbortSignal.abort() })),
      await failure(batch('in', stopped)),
      await failure(batch('in')),
    ];`);
  expect(failures).toEqual(
    [
      ['not-found', /missing\.png: there is no such file/],
      ['bad-usage', /Did you mean "quality"/],
      ['bad-usage', /^quality must be a whole number from 1 to 100/],
      ['bad-usage', /Did you mean "flip"/],
      ['bad-usage', /is the input/],
      [expect.any(String), /^Cannot open the picture: the file is truncated/],
      ['cancelled', /cancelled/],
      ['cancelled', /cancelled/],
      ['bad-usage', /must be an object/],
    ].map(([code, message]) => [true, code, expect.stringMatching(message)]),
  );
  expect(filesIn(at('none'))).toEqual([]);
});

test('the types take right calls and refuse wrong ones', async () => {
  writeFileSync(
    at('use.mts'),
    `import { apply, batch, info } from 'lozenge';
    const { data } = await apply(new Uint8Array(), { operations: [{ op: 'shrink', factor: 2 }], format: 'png' });
    const { done } = await batch(['in'], { output: 'out', recursive: true, maxBytes: '200kB' });
    export const sum: number = data.length + done + (await info('a.png')).width;
    // @ts-expect-error
    await apply('a.png', { operations: [{ op: 'flip', axis: 'sideways' }] });
    // @ts-expect-error
    await apply('a.png', { quality: 'high' });`,
  );
  const tsc = join(projectRoot, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect((await node([tsc, ...flags, 'use.mts']).catch((error) => error)).stdout).toBe('');
});

test('the published types are those of the declarations', async () => {
  for (const [path, text] of await schemaFiles()) expect(readFileSync(path, 'utf8')).toBe(text);
});

describe('the command line', () => {
  const piped = (input, ...args) => {
    const running = node([cliPath, 'apply', '-', '-o', '-', ...args], { encoding: 'buffer' });
    running.child.stdin.on('error', () => undefined).end(input);
    return running.catch((error) => error);
  };

  test('reads standard input, and writes only the picture to standard output', async () => {
    const { stdout, stderr } = await piped(
      readFileSync(at('in/a.png')),
      '--format',
      'tif',
      '--op',
      'flip',
    );
    writeFileSync(at('piped.tif'), stdout);
    expect([stdout.toString('latin1', 0, 2), String(stderr)]).toEqual(['II', '']);
    await expectFlipped('in/a.png', 'piped.tif');
  });

  test('names standard input in an error', async () => {
    const { code, stdout, stderr } = await piped('');
    expect([code, stdout.length]).toEqual([1, 0]);
    expect(String(stderr)).toMatch(/^Cannot open standard input: the file is empty/);
  });

  test('refuses a format that the name contradicts', async () => {
    expect(
      await lozenge(root, 'apply', 'in/a.png', '-o', 'x.jpg', '--format', 'png'),
    ).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('its name says JPEG, not PNG'),
    });
  });
});
