import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { electronExecutable, electronFolder } from '../../main/system/runtime/locations';
import { isOnPath, run } from './programs';

/** Debian 12's names for what Electron links against. */
export const windowLibraries = [
  'libgtk-3-0',
  'libnss3',
  'libasound2',
  'libgbm1',
  'libcups2',
  'libxkbcommon0',
  'libxnvctrl0',
];

/** Debian 13 and Ubuntu 24.04 added "t64" to the names of some libraries. */
function localName(name: string): string {
  return spawnSync('apt-cache', ['show', `${name}t64`]).status === 0 ? `${name}t64` : name;
}

/** Installs Debian packages as root. For anyone else, throws the command that would. */
function install(missing: string, packages: string[]): void {
  if (!isOnPath('apt-get')) {
    throw new Error(
      `This machine lacks ${missing}. Install your system's equivalent of: ${packages.join(' ')}`,
    );
  }
  const installArguments = (): string[] => [
    'install',
    '-y',
    '--no-install-recommends',
    ...packages.map(localName),
  ];
  if (process.getuid?.() !== 0) {
    const command = `sudo apt-get update && sudo apt-get ${installArguments().join(' ')}`;
    throw new Error(`This machine lacks ${missing}. Run this, then try again:\n  ${command}`);
  }
  console.error(`Installing ${packages.join(' ')}…`);
  // One unreachable source fails the update, although the others may have all that is needed.
  spawnSync('apt-get', ['update'], { stdio: 'ignore' });
  run('apt-get', installArguments(), {
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

export function ensureProgram(program: string, debianPackage: string): void {
  if (!isOnPath(program)) install(program, [debianPackage]);
}

function missingLibraries(): string[] {
  const binaries = [electronExecutable(), join(electronFolder(), 'libGLESv2.so')];
  const report = spawnSync('ldd', binaries, { encoding: 'utf8' }).stdout ?? '';
  return [...new Set(report.match(/\S+(?= => not found)/g))];
}

/** Makes sure that Linux has Electron's libraries and, if asked, a virtual display. */
export function ensureWindowPackages({ xvfb }: { xvfb: boolean }): void {
  if (process.platform !== 'linux') return;
  const packages = [
    ...(missingLibraries().length > 0 ? windowLibraries : []),
    ...(xvfb && !isOnPath('Xvfb') ? ['xvfb', 'xauth'] : []),
  ];
  if (packages.length === 0) return;
  install('packages that the editor needs', packages);
  const stillMissing = missingLibraries();
  if (stillMissing.length > 0)
    throw new Error(`Electron cannot start without ${stillMissing.join(', ')}.`);
}
