import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { copiedPackages } from '../../../scripts/package/copied-packages';
import { temporaryFolder } from '../../support/paths';

function appWith(manifests) {
  const root = join(temporaryFolder(), 'app');
  for (const [path, manifest] of Object.entries(manifests)) {
    mkdirSync(join(root, path), { recursive: true });
    writeFileSync(join(root, path, 'package.json'), JSON.stringify(manifest));
  }
  return root;
}

const APP = { name: 'app', dependencies: { a: '1' }, devDependencies: { tool: '1' } };
const A = { name: 'a', version: '1', dependencies: { b: '2' }, optionalDependencies: { mac: '1' } };

test('the packages are those that Node would load, each once', () => {
  const root = appWith({
    '.': APP,
    'node_modules/a': A,
    'node_modules/a/node_modules/b': { name: 'b', version: '2', dependencies: { a: '1' } },
    'node_modules/b': { name: 'b', version: '1' },
    'node_modules/tool': { name: 'tool', version: '1' },
  });
  expect(copiedPackages(root).map(({ name, version }) => name + version)).toEqual(['a1', 'b2']);
});

test('a package that is only above the app counts as missing', () => {
  const root = appWith({ '.': APP, 'node_modules/a': A, '../node_modules/b': { name: 'b' } });
  expect(() => copiedPackages(root)).toThrow('a needs b, which is not in');
});
