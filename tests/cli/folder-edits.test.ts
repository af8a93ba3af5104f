import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { batch, lozenge, namesIn, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';
import { INVERTING_KERNEL } from '../support/projects';
import { writeEdits } from '../support/shoot';

const edit = (path, ...edits) => writeEdits(path, edits, { 'negative.wgsl': INVERTING_KERNEL });

async function shoot(...names) {
  const root = temporaryFolder();
  await writePictures(join(root, 'in'), names);
  return { root, at: (name) => join(root, name) };
}

const statuses = ({ files }) =>
  files.map(({ status, code }) => (status === 'failed' ? code : status));

test('a batch makes each picture’s own edits and then the recipe’s, again when they change', async () => {
  const { root, at } = await shoot('a.png', 'b.png', 'c.png');
  await edit(at('in/a.png'), { op: 'flip' });
  await edit(at('in/b.png'), { op: 'invert' });
  const run = (from = 'in') => batch(root, from, '-o', 'out', '--op', 'flip:axis=vertical');
  const expectFlipped = async (name, across) => {
    const input = await readPicture(at(`in/${name}`));
    const flipped = drawPixels(24, 16, 'u8', (x, y) => pixelAt(input, across ? 23 - x : x, 15 - y));
    expectPixels(await readPicture(at(`out/${name}`)), flipped);
  };
  expect(statuses(await run())).toEqual(['done', 'done', 'done']);
  await expectFlipped('a.png', true);
  await expectFlipped('c.png', false);

  rmSync(at('in/b.png.lozenge-edits'));
  await edit(at('in/c.png'), { op: 'flip' });
  renameSync(at('in'), at('moved'));
  expect(statuses(await run('moved'))).toEqual(['skipped', 'done', 'done']);
  renameSync(at('moved'), at('in'));
  expect(namesIn(at('out'))).toEqual(['a.png', 'b.png', 'c.png']);
  await expectFlipped('b.png', false);
  await expectFlipped('c.png', true);
});

test('a picture whose edits cannot be trusted fails, and an edited original is not replaced', async () => {
  const { root, at } = await shoot('a.png', 'b.png', 'c.png', 'd.png');
  writeFileSync(at('in/a.png.lozenge-edits'), 'broken');
  await edit(at('in/b.png'), { op: 'kernel', file: 'negative.wgsl' });
  for (const name of ['c.png', 'd.png']) await edit(at(`in/${name}`), { op: 'shrink' });
  await writePictures(at('in'), ['c.png'], { width: 8, height: 8 });
  const before = readFileSync(at('in/d.png'));
  const inPlace = await batch(root, 'in', '-o', 'in', '--if-exists', 'overwrite', '--op', 'flip');
  expect(statuses(inPlace)).toEqual(['damaged', 'untrusted-kernels', 'mismatch', 'not-replaced']);
  expect(readFileSync(at('in/d.png'))).toEqual(before);

  await batch(root, 'in/d.png', '-o', 'sized', '--name', '{width}');
  expect(namesIn(at('sized'))).toEqual(['12.png']);
  await lozenge(root, 'apply', 'in/d.png', '-o', 'plain.png', '--no-own-edits');
  expectPixels(await readPicture(at('plain.png')), await readPicture(at('in/d.png')));
});
