// electron-builder downloads the tools for these two targets from GitHub. The system's own
// dpkg-deb and tar need no network.

import { chmod, cp, mkdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { cliEntry, projectRoot } from '../../main/system/runtime/locations';
import manifest from '../../package.json';
import { iconDrawing, renderIcon } from '../build/icon';
import { run } from '../setup/programs';
import { ensureProgram, windowLibraries } from '../setup/system-packages';
import { desktopEntry, typeDeclarations } from './desktop-files';
import { stagingFolder } from './resources';
import { releaseFolder } from './stamps';

const { version, author, description } = manifest;
const INSTALLED = '/opt/Lozenge';
const LAUNCHER = 'resources/bin/lozenge';
const ICON_SIDES = [16, 24, 32, 48, 64, 128, 256, 512];
const architecture = process.arch === 'x64' ? 'amd64' : process.arch;

export interface Packing {
  /** The unpacked app. */
  readonly app: string;
  /** Gives up size for speed. */
  readonly quick: boolean;
}

/** Whatever the umask was, every user must be able to read the files and none to change them. */
const MODES = 'u+rwX,go+rX,go-w';

function control(kilobytes: number): string {
  // Dawn's binary sets the two least versions. Newer systems add "t64" to some names.
  const libraries = windowLibraries.map((name) => `${name}t64 | ${name}`);
  return `Package: lozenge
Version: ${version}
Architecture: ${architecture}
Maintainer: ${author}
Installed-Size: ${kilobytes}
Depends: ${['libc6 (>= 2.34)', 'libstdc++6 (>= 12)', 'fontconfig', ...libraries].join(', ')}
Recommends: xdg-utils, mesa-vulkan-drivers | vulkan-icd
Section: graphics
Priority: optional
Description: image editor and batch processor
 ${description}.
`;
}

async function addSystemFiles(root: string): Promise<void> {
  const place = async (path: string): Promise<string> => {
    await mkdir(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  const completions = (shell: string): string =>
    run(process.execPath, [cliEntry, 'completions', shell]);
  const texts = {
    'applications/lozenge.desktop': desktopEntry(`${INSTALLED}/lozenge-editor`),
    'mime/packages/lozenge.xml': typeDeclarations(),
    'bash-completion/completions/lozenge': completions('bash'),
    'zsh/vendor-completions/_lozenge': completions('zsh'),
  };
  for (const [path, text] of Object.entries(texts)) {
    await writeFile(await place(`usr/share/${path}`), text);
  }
  await symlink(`${INSTALLED}/${LAUNCHER}`, await place('usr/bin/lozenge'));
  await cp(join(projectRoot, 'LICENSE'), await place('usr/share/doc/lozenge/copyright'));
  const icons = join(root, 'usr/share/icons/hicolor');
  await cp(iconDrawing, join(icons, 'scalable/apps/lozenge.svg'));
  for (const side of ICON_SIDES) {
    await renderIcon(join(icons, `${side}x${side}/apps/lozenge.png`), side);
  }
}

/** Has `write` make a file under another name, so that it appears in release/ only when whole. */
async function release(name: string, write: (partial: string) => void): Promise<string> {
  const file = join(releaseFolder, name);
  const partial = join(stagingFolder, name);
  write(partial);
  await rename(partial, file);
  return file;
}

export async function buildDeb({ app, quick }: Packing): Promise<string> {
  ensureProgram('dpkg-deb', 'dpkg');
  const root = join(stagingFolder, 'deb');
  await cp(app, join(root, INSTALLED), { recursive: true, verbatimSymlinks: true });
  await addSystemFiles(root);
  const kilobytes = parseInt(run('du', ['-sk', root]));
  await mkdir(join(root, 'DEBIAN'));
  await writeFile(join(root, 'DEBIAN', 'control'), control(kilobytes));
  run('chmod', ['-R', MODES, root]);
  // Chromium's sandbox uses this helper where ordinary users may not create namespaces.
  await chmod(join(root, INSTALLED, 'chrome-sandbox'), 0o4755);

  const compression = quick ? ['-Zgzip', '-z1'] : ['-Zxz', '-z2'];
  const file = await release(`lozenge_${version}_${architecture}.deb`, (partial) =>
    run('dpkg-deb', ['--root-owner-group', ...compression, '--build', root, partial]),
  );
  await rm(root, { recursive: true });
  return file;
}

export async function buildArchive({ app, quick }: Packing): Promise<string> {
  await symlink(LAUNCHER, join(app, 'lozenge'));
  const name = `lozenge-${version}-linux-${process.arch}`;
  const file = await release(`${name}.tar.gz`, (partial) =>
    run('tar', [
      ...['--create', '--file', partial, '--use-compress-program', quick ? 'gzip -1' : 'gzip'],
      ...['--owner=0', '--group=0', `--mode=${MODES}`, `--transform=s/^${basename(app)}/${name}/`],
      ...['--directory', dirname(app), basename(app)],
    ]),
  );
  await rm(join(app, 'lozenge'));
  return file;
}
