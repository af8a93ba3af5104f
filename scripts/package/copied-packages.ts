import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly license?: string;
  readonly dependencies?: Readonly<Record<string, string>>;
  readonly optionalDependencies?: Readonly<Record<string, string>>;
}

export interface CopiedPackage extends Manifest {
  readonly folder: string;
}

function readPackage(folder: string): CopiedPackage {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  return { ...manifest, folder };
}

/** Looks where Node would, but not above `root`: a user's machine has nothing there. */
function locate(name: string, from: string, root: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  return from === root ? undefined : locate(name, dirname(from), root);
}

/** All that the package in `root` depends on, however indirectly. Throws if one is not there. */
export function copiedPackages(root: string): CopiedPackage[] {
  const found = new Map([[root, readPackage(root)]]);
  for (const { name, folder, dependencies, optionalDependencies = {} } of found.values()) {
    for (const needed of Object.keys({ ...dependencies, ...optionalDependencies })) {
      const place = locate(needed, folder, root);
      if (place) found.set(place, readPackage(place));
      else if (!(needed in optionalDependencies)) {
        throw new Error(
          `${name} needs ${needed}, which is not in ${root}. ` +
            'Package from a checkout whose node_modules is a real folder, made by "npm ci".',
        );
      }
    }
  }
  return [...found.values()].slice(1);
}
