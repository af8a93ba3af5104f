import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { run } from '../../scripts/setup/programs';
import { namesIn } from '../support/cli';
import { projectRoot, temporaryFolder } from '../support/paths';
import { expectAllFlipped, writePhotos } from './support/photos';

/** "npm run" passes the checkout's settings and programs on, and a user would have neither. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) =>
        !/^(npm_config_(ignore_scripts|local_prefix)|NODE_ENV|ELECTRON_OVERRIDE)/.test(name),
    ),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules[^:]*:/g, ''),
  LOZENGE_ADAPTER: 'software',
  LOZENGE_CACHE: temporaryFolder(),
};

async function installAndRunBatch(source) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'package.json'), '{}');
  run('npm', ['install', '--no-audit', '--no-fund', source], { cwd, env });
  expect(existsSync(join(cwd, 'node_modules', 'electron'))).toBe(false);

  const lozenge = (...args) => run(join(cwd, 'node_modules/.bin/lozenge'), args, { cwd, env });
  await writePhotos(join(cwd, 'photos'));
  lozenge('batch', 'photos', '-o', 'done', '--op', 'flip');
  await expectAllFlipped(join(cwd, 'done'));
  lozenge('batch', 'photos', '-o', 'marked', '--recipe', 'watermark', '--op', 'text:text=A');
  expect(namesIn(join(cwd, 'marked'))).toHaveLength(2);
  const program = `import { batch } from 'lozenge';
    await batch('photos', { output: 'by-library', operations: [{ op: 'flip' }] });`;
  run(process.execPath, ['--input-type=module', '-e', program], { cwd, env });
  await expectAllFlipped(join(cwd, 'by-library'));
  expect(existsSync(join(cwd, 'node_modules/lozenge/types/declared.d.ts'))).toBe(true);
  expect(lozenge('doctor')).toContain('SwiftShader');
}

test('the command line and the library install from the tarball of "npm run pack"', async () => {
  const folder = temporaryFolder();
  const args = ['run', 'pack', '--', '--pack-destination', folder];
  const printed = run('npm', args, { cwd: projectRoot });
  await installAndRunBatch(join(folder, printed.trim().split('\n').at(-1)));
});

test('the command line and the library install from a git URL, at the last commit', () =>
  installAndRunBatch(`git+${pathToFileURL(projectRoot)}`));
