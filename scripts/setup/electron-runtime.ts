import { existsSync, readFileSync } from 'node:fs';
import { mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { electronExecutable, electronFolder } from '../../main/system/runtime/locations';
import { assembleRuntime } from './assembled-runtime';
import { firstThatWorks, reasonFor } from './attempts';
import { tryForLlvmpipe } from './llvmpipe';
import { electronVersion, fetchOfficialRuntime } from './official-runtime';

function isInstalled(): boolean {
  const versionFile = join(electronFolder(), 'version');
  if (!existsSync(electronExecutable()) || !existsSync(versionFile)) return false;
  return readFileSync(versionFile, 'utf8').trim().replace(/^v/, '') === electronVersion;
}

function fetchRuntime(scratch: string): Promise<string> {
  return firstThatWorks(`Electron ${electronVersion} could not be installed.`, {
    "Electron's own download": async () => {
      const folder = join(scratch, 'official');
      await fetchOfficialRuntime(folder);
      return folder;
    },
    'conda-forge and Debian': () => {
      console.error("Electron's own download failed. Trying conda-forge and Debian…");
      return assembleRuntime(scratch);
    },
  });
}

/** Puts Electron where its npm package expects it, unless it is there already. */
export async function ensureRuntime(): Promise<void> {
  const folder = electronFolder();
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) {
    if (existsSync(electronExecutable())) return;
    throw new Error(`ELECTRON_OVERRIDE_DIST_PATH is ${folder}, but Electron is not there.`);
  }
  if (isInstalled()) return;

  console.error(`Fetching Electron ${electronVersion}…`);
  // Beside the destination, so that one rename makes the whole runtime appear.
  const scratch = await mkdtemp(join(dirname(folder), 'partial-'));
  try {
    const runtime = await fetchRuntime(scratch);
    if (isInstalled()) return; // Another run finished first.
    await writeFile(join(dirname(folder), 'path.txt'), relative(folder, electronExecutable()));
    await rm(folder, { recursive: true, force: true });
    await rename(runtime, folder);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** For work with no window, which needs the runtime only for its software GPU adapter. */
export async function tryForSoftwareAdapter(): Promise<void> {
  if (process.platform !== 'linux') return;
  try {
    await ensureRuntime();
  } catch (error) {
    console.error(`${reasonFor(error)}\nUntil "npm run setup" succeeds, Lozenge needs a real GPU.`);
    return;
  }
  await tryForLlvmpipe();
}
