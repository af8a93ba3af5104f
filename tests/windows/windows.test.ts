// What only Windows does. "npm run test:windows" runs this under Wine, with the other tests of files.
import { execFileSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, readFileSync } from 'node:fs';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTextAtomically } from '@main/system/disk/atomic-write';
import { expect, test } from 'vitest';
import { flip } from '../reference/core';
import { batch, filesIn, lozenge, writePictures } from '../support/cli';
import { renamedFont } from '../support/font-files';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels } from '../support/pictures';

const QUIET = { status: 0, stderr: '' };

async function workplace(names) {
  const root = temporaryFolder();
  await writePictures(root, names);
  return { root, at: (name) => join(root, name) };
}

test('the software adapter gives the right pixels, through paths with drives and accents', async () => {
  const { root, at } = await workplace(['Meine Bilder/größe 照片.png', 'logo.png']);
  const edits = ['--op', `inset:source=${at('logo.png')},mode=replace`, '--op', 'flip'];
  const paths = ['Meine Bilder\\größe 照片.png', '-o', at('out.png')];
  expect(await lozenge(root, '--adapter', 'software', 'apply', ...paths, ...edits)).toMatchObject(
    QUIET,
  );
  expectPixels(await readPicture(at('out.png')), flip(await readPicture(at('logo.png'))));
  const { adapter } = JSON.parse(
    (await lozenge(root, '--adapter', 'software', 'doctor', '--json')).stdout,
  );
  expect(adapter.type).toBe('software');
});

test('a batch replaces originals of every kind, though Windows cannot replace an open file', async () => {
  const names = ['a.avif', 'a.gif', 'a.jpg', 'a.png', 'a.tif', 'a.webp'];
  const { root, at } = await workplace(names);
  const before = names.map((name) => readFileSync(at(name)));
  const outcome = await batch(root, '.', '-o', '.', '--if-exists', 'overwrite', '--op', 'flip');
  expect(outcome).toMatchObject({ status: 0, done: names.length });
  expect(filesIn(root)).toEqual(names);
  for (const [index, name] of names.entries())
    expect(readFileSync(at(name))).not.toEqual(before[index]);
});

test.each(['png', 'tif', 'lozenge', 'ora'])(
  'apply replaces its own .%s input',
  async (extension) => {
    const { root, at } = await workplace(['a.png']);
    const own = `own.${extension}`;
    await lozenge(root, 'apply', 'a.png', '-o', own);
    expect(
      await lozenge(
        root,
        'apply',
        own,
        '-o',
        own,
        '--if-exists',
        'overwrite',
        '--allow-loss',
        '--op',
        'flip',
      ),
    ).toMatchObject({ status: 0 });
    await lozenge(root, 'apply', own, '-o', 'seen.png');
    expectPixels(await readPicture(at('seen.png')), flip(await readPicture(at('a.png'))));
  },
);

test('a name in other capitals is the same file', async () => {
  const { root, at } = await workplace(['in/a.png']);
  const before = readFileSync(at('in/a.png'));
  const applied = await lozenge(root, 'apply', 'in\\a.png', '-o', 'IN\\A.PNG', '--op', 'flip');
  expect(applied.status).not.toBe(0);
  await batch(root, 'in', '-o', 'IN', '--if-exists', 'update', '--op', 'flip');
  expect(readFileSync(at('in/a.png'))).toEqual(before);
});

test('a write waits for a program that holds the file', async () => {
  const path = join(temporaryFolder(), 'held.txt');
  writeFileSync(path, 'old');
  const held = openSync(path, 'r');
  const writing = writeTextAtomically(path, 'new');
  await expect.poll(() => readdirSync(join(path, '..'))).toHaveLength(2);
  setTimeout(() => closeSync(held), 300);
  await writing;
  expect(readFileSync(path, 'utf8')).toBe('new');
});

test('a batch takes wildcards and backslashes, reaches deep paths, and hides its record', async () => {
  const deep = Array(12).fill('a folder with a long name').join('/');
  const { root, at } = await workplace(['a.PNG', 'b.jpg', 'in/keep/c.png', 'in/drafts/d.png']);
  const options = ['-o', deep, '--recursive', '--exclude', 'drafts\\*'];
  expect(await batch(root, '*.png', 'in', ...options)).toMatchObject({ status: 0, done: 2 });
  expect(filesIn(at(deep))).toEqual(['a.PNG', 'keep/c.png']);

  await batch(root, 'b.jpg', '-o', 'out');
  const listed = (attributes) =>
    execFileSync('cmd', ['/c', `dir /b /a:${attributes} out`], { cwd: root });
  expect(String(listed('h')).trim()).toBe('.lozenge-record');
});

const DEJAVU = 'Z:/usr/share/fonts/truetype/dejavu';

test.runIf(existsSync(DEJAVU))(
  'generic fonts differ, and a font goes by its English name',
  async () => {
    const { root, at } = await workplace(['a.png']);
    // Wine comes with none of Windows' fonts, so these stand in for them.
    const fonts = join(process.env.LOCALAPPDATA, 'Microsoft', 'Windows', 'Fonts');
    mkdirSync(fonts, { recursive: true });
    const standIns = { Arial: 'Sans', 'Times New Roman': 'Serif', Consolas: 'SansMono' };
    for (const [name, file] of Object.entries(standIns)) {
      const names = [
        [3, 0x804, 1, `字体 ${file}`],
        [3, 0x409, 1, name],
      ];
      writeFileSync(join(fonts, `${name}.ttf`), renamedFont(`${DEJAVU}/DejaVu${file}.ttf`, names));
    }
    const drawn = [];
    for (const font of ['sans-serif', 'serif', 'monospace', 'Times New Roman']) {
      const text = `text:text=Wig,size=12,font=${font}`;
      expect(
        await lozenge(root, 'apply', 'a.png', '-o', `${font}.png`, '--op', text),
      ).toMatchObject(QUIET);
      drawn.push(readFileSync(at(`${font}.png`), 'base64'));
    }
    expect(drawn.map((one) => drawn.indexOf(one))).toEqual([0, 1, 2, 1]);
  },
);
