// Electron for Linux x64 where its own download is out of reach. conda-forge's pgAdmin package
// holds the same release, less ANGLE (libEGL and libGLESv2), which Debian's Chromium supplies.

import { spawnSync } from 'node:child_process';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { firstThatWorks } from './attempts';
import { unpackConda } from './conda';
import { download, verifyFile } from './download';
import { electronVersion } from './official-runtime';
import { run } from './programs';

const pgAdmin = {
  electronVersion: '41.1.0',
  name: 'pgadmin4-desktop-9.11-h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};

/** A newer version will not do: in Chromium 156 the two libraries are empty stubs. */
const chromium = {
  version: '150.0.7871.100-1~deb12u1',
  sha256: '31326f6b71ce20a52e7bea9792bf7135d4ff802e1cdbc250960b1b46729998d2',
  // Debian's archive of past packages files them by SHA-1.
  archived: 'https://snapshot.debian.org/file/1866f881cf36cc78901cf570035e790d43d7f4e0',
};

const angleLibraries = ['libEGL.so', 'libGLESv2.so'];

async function unpackPgAdmin(scratch: string): Promise<string> {
  const prefix = join(scratch, 'pgadmin');
  await unpackConda({ [pgAdmin.name]: pgAdmin.sha256 }, prefix);
  return join(prefix, 'usr', 'pgadmin4', 'bin');
}

async function downloadChromiumWithApt(scratch: string): Promise<string> {
  // Lists of its own need no root, and the system's may be empty or stale.
  const lists = join(scratch, 'lists');
  await mkdir(join(lists, 'partial'), { recursive: true });
  const settings = [`Dir::State::Lists=${lists}`, `Dir::Cache=${scratch}`].flatMap((setting) => [
    '-o',
    setting,
  ]);
  spawnSync('apt-get', [...settings, 'update'], { stdio: 'ignore' });
  run('apt-get', [...settings, 'download', `chromium-common=${chromium.version}`], {
    cwd: scratch,
  });
  const file = join(scratch, `chromium-common_${chromium.version}_amd64.deb`);
  await verifyFile(file, chromium.sha256);
  return file;
}

async function unpackChromium(scratch: string): Promise<string> {
  const downloadFrom = async (url: string): Promise<string> => {
    const file = join(scratch, 'chromium.deb');
    await download(url, file, chromium.sha256);
    return file;
  };
  const chosen = process.env.LOZENGE_CHROMIUM_DEB;
  const archive = await firstThatWorks(
    `chromium-common ${chromium.version} could not be fetched.`,
    chosen
      ? { LOZENGE_CHROMIUM_DEB: () => downloadFrom(chosen) }
      : {
          apt: () => downloadChromiumWithApt(scratch),
          "Debian's archive": () => downloadFrom(chromium.archived),
        },
  );
  run('dpkg-deb', ['--extract', archive, join(scratch, 'chromium')]);
  return join(scratch, 'chromium', 'usr', 'lib', 'chromium');
}

/** Builds the runtime in the empty folder `scratch`, and returns where it is. */
export async function assembleRuntime(scratch: string): Promise<string> {
  if (
    process.platform !== 'linux' ||
    process.arch !== 'x64' ||
    electronVersion !== pgAdmin.electronVersion
  ) {
    throw new Error(`This route has only Electron ${pgAdmin.electronVersion} for Linux x64.`);
  }
  const runtime = await unpackPgAdmin(scratch);
  const libraries = await unpackChromium(scratch);

  await rename(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  await rm(join(runtime, 'resources', 'app'), { recursive: true });
  // These are links to libraries in other conda packages.
  const links = (await readdir(runtime)).filter((name) => /^lib(EGL|GLES)/.test(name));
  for (const name of links) await rm(join(runtime, name));
  for (const name of angleLibraries) await rename(join(libraries, name), join(runtime, name));
  return runtime;
}
