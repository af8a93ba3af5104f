import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openInput } from '@main/jobs/open/input';
import { Converter } from '@main/jobs/converter';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  batch,
  cliEnvironment,
  contentsOf,
  filesIn,
  lozenge,
  startLozenge,
  writePictures,
} from '../support/cli';
import { cliPath, temporaryFolder } from '../support/paths';

const hasParallel = String(spawnSync('parallel', ['--version']).stdout).includes('GNU parallel');
const root = temporaryFolder();
const at = (name) => join(root, name);

test('each of 200 outputs is what apply gives, at any concurrency', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `${index}.${['png', 'jpg'][index % 2]}`);
  for (const [index, name] of names.entries()) {
    await writePictures(at('many'), [name], {
      width: 3 + ((index * 7) % 41),
      height: 2 + ((index * 5) % 37),
    });
  }
  await writePictures(root, ['logo.png'], { width: 3, height: 3 });
  const edits = [
    'shrink:factor=1.5',
    'color-rotate',
    `inset:source="${at('logo.png')}",x=30%,opacity=0.5`,
  ];
  const flags = edits.flatMap((edit) => ['--op', edit]);

  // The code behind apply, without 200 start-ups. One real run shows that it is the same.
  const converter = await Converter.open();
  mkdirSync(at('alone'));
  for (const name of names) {
    const input = await openInput(at(`many/${name}`));
    const operations = edits.map(parseEditText);
    await converter.write(input, {
      path: at(`alone/${name}`),
      overwrite: false,
      operations,
      options: {},
    });
    await input.close();
  }
  await converter.run(async ({ engine }) => engine.device.destroy());
  await lozenge(root, 'apply', 'many/199.jpg', '-o', 'applied.jpg', ...flags);
  expect(readFileSync(at('applied.jpg'))).toEqual(readFileSync(at('alone/199.jpg')));

  for (const jobs of ['1', '5']) {
    expect(await batch(root, 'many', '-o', `jobs-${jobs}`, '--jobs', jobs, ...flags)).toMatchObject(
      { done: 200 },
    );
    expect(contentsOf(at(`jobs-${jobs}`))).toEqual(contentsOf(at('alone')));
  }
});

describe('the parts of a job together give the files of a single run', () => {
  const names = ['a.png', 'a.jpg', 'a.tiff', 'b c.png', 'sub/A.png', 'sub/a.jpg', 'z.png'];
  const outputs = [{ format: 'webp' }, { name: 'n{index}', format: 'png' }];
  const job = ['batch', 'in', '--recursive', '--recipe', 'r.json'];
  const list = names.map((name) => `in/${name}\n`).join('');
  const parallel = (options, flags, input) =>
    execFileSync(
      'parallel',
      ['--will-cite', '-q', ...options, process.execPath, cliPath, ...job, ...flags],
      {
        cwd: root,
        env: { ...cliEnvironment, PARALLEL_HOME: temporaryFolder() },
        input,
        stdio: 'pipe',
      },
    );

  beforeAll(async () => {
    await writePictures(at('in'), names);
    writeFileSync(at('r.json'), JSON.stringify({ version: 1, outputs }));
    await lozenge(root, ...job, '-o', 'whole');
    expect(filesIn(at('whole')).filter((name) => name.endsWith('webp'))).toEqual([
      'a-jpg.webp',
      'a-png.webp',
      'a-tiff.webp',
      'b c.webp',
      'sub/A-png.webp',
      'sub/a-jpg.webp',
      'z.webp',
    ]);
  });

  test.skipIf(!hasParallel)('as shards under GNU parallel', () => {
    parallel(['-j3'], ['-o', 'shards', '--shard', '{}/3'], '1\n2\n3\n');
    expect(contentsOf(at('shards'))).toEqual(contentsOf(at('whole')));
  });

  test.skipIf(!hasParallel)('as lists under GNU parallel', () => {
    parallel(['-j2', '--pipe', '-N', '5'], ['-o', 'lists', '--files-from', '-'], list);
    expect(contentsOf(at('lists'))).toEqual(contentsOf(at('whole')));
  });

  test('as shards of a list in any order, with no file done twice', async () => {
    const run = async (output, input, ...flags) => {
      const args = [
        'batch',
        '--files-from',
        '-',
        '--recipe',
        'r.json',
        '-o',
        output,
        '--json',
        ...flags,
      ];
      return JSON.parse((await startLozenge(root, args, { input }).ended).stdout);
    };
    await run('flat', list);
    const reversed = list.split('\n').reverse().join('\r\n');
    const reports = [
      await run('parts', list, '--shard', '1/2'),
      await run('parts', reversed, '--shard', '2/2'),
    ];
    expect(reports).toMatchObject([
      { done: 4, skipped: 0 },
      { done: 3, skipped: 0 },
    ]);
    expect(contentsOf(at('parts'))).toEqual(contentsOf(at('flat')));
  });
});
