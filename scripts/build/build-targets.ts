import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectRoot } from '../../main/system/runtime/locations';
import { tryForLensData } from '../setup/lens-data';
import { fingerprint } from './fingerprint';
import { targetNames, targets, type Target, type TargetName } from './targets';

const buildSettings = [
  'package.json',
  'package-lock.json',
  'scripts/build',
  'svelte.config.js',
  'tsconfig.base.json',
  'vite.config.ts',
];

/** All that can change a build, relative to the project. */
export const buildSources = [
  ...new Set([...Object.values(targets).flatMap(({ sources }) => sources), ...buildSettings]),
];

async function bundle(target: Target): Promise<void> {
  const { build } = await import('vite');
  // Vite and Svelte follow NODE_ENV, and the tests must run the build that users get.
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = 'production';
  try {
    for (const config of target.bundles) await build({ ...config, logLevel: 'warn' });
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = NODE_ENV;
  }
}

async function buildIfStale(name: TargetName): Promise<boolean> {
  const target: Target = targets[name];
  const folder = join(projectRoot, 'dist', name);
  const stamp = join(folder, '.sources');
  const current = fingerprint(
    [...target.sources, ...buildSettings].map((path) => join(projectRoot, path)),
  );
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === current) return false;

  await rm(folder, { recursive: true, force: true });
  await bundle(target);
  await target.finish?.();
  await writeFile(stamp, current);
  return true;
}

/** Builds the targets whose sources have changed, and returns their names. */
export async function buildTargets(names: TargetName[] = targetNames): Promise<TargetName[]> {
  await tryForLensData();
  const built: TargetName[] = [];
  for (const name of names) if (await buildIfStale(name)) built.push(name);
  return built;
}
