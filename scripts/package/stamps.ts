import { existsSync, readFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { projectRoot } from '../../main/system/runtime/locations';
import manifest from '../../package.json';
import { buildSources } from '../build/build-targets';
import { fingerprint } from '../build/fingerprint';

export const releaseFolder = join(projectRoot, 'release');

const sources = [
  ...buildSources,
  ...manifest.files.filter((name) => name !== 'dist'),
  'electron-builder.yml',
  'packaging',
  'scripts',
];

const stampOf = (target: string): string => join(releaseFolder, `.${target}.sources`);
const currentSources = (): string => fingerprint(sources.map((path) => join(projectRoot, path)));

/** Whether release/ has the target's package, as a full run would make it from today's sources. */
export function isUpToDate(target: string): boolean {
  const stamp = stampOf(target);
  return existsSync(stamp) && readFileSync(stamp, 'utf8') === currentSources();
}

/** Marks the targets as out of date. The function that it returns marks them as made. */
export async function clearStamps(targets: string[]): Promise<() => Promise<void>> {
  const current = currentSources();
  for (const target of targets) await rm(stampOf(target), { force: true });
  return async () => {
    for (const target of targets) await writeFile(stampOf(target), current);
  };
}
