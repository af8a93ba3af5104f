import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { windowsFolder } from '../runtime/locations';
import { familiesInFile } from './font-file';

/** libvips draws with what is in these two folders, whatever else Windows knows of. */
async function onWindows(): Promise<string[]> {
  const { LOCALAPPDATA } = process.env;
  const parents = [windowsFolder(), LOCALAPPDATA && join(LOCALAPPDATA, 'Microsoft', 'Windows')];
  const families: string[] = [];
  for (const folder of parents.flatMap((parent) => (parent ? join(parent, 'Fonts') : []))) {
    const names = await readdir(folder, { recursive: true }).catch(() => []);
    const fonts = names.filter((name) => /\.[ot]t[cf]$/i.test(name));
    await concurrently(fonts, FILE_LANES, async (name) => {
      families.push(...(await familiesInFile(join(folder, name)).catch(() => [])));
    });
  }
  return families;
}

async function onMacos(): Promise<string[]> {
  const { getFonts } = await import('font-list');
  return getFonts({ disableQuoting: true });
}

/** A family has its name in the user's language, and the English one that others' recipes use. */
async function onLinux(): Promise<string[]> {
  const lists = [process.env, { ...process.env, FC_LANG: 'en' }].map((env) =>
    promisify(execFile)('fc-list', ['--format=%{family[0]}\\n'], { env, maxBuffer: Infinity }),
  );
  return (await Promise.all(lists)).flatMap(({ stdout }) => stdout.split('\n'));
}

export async function listFamilies(): Promise<string[]> {
  const { platform } = process;
  const list = platform === 'win32' ? onWindows : platform === 'darwin' ? onMacos : onLinux;
  const families = await list().catch(() => []);
  return [...new Set(families)].filter(Boolean).sort((a, b) => a.localeCompare(b, 'en'));
}
