// Lensfun's data is under CC BY-SA, so it is fetched from Debian and not kept with the source.

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { lensDataFile } from '../../main/system/runtime/locations';
import { firstThatWorks, reasonFor } from './attempts';
import { download } from './download';
import { run } from './programs';

const lensfun = {
  version: '0.3.3',
  sha256: '03fb8221d69e536519a61bd4c232c3815d3102ea927f604bc5d7a050322cd3ee',
  current: 'http://deb.debian.org/debian/pool/main/l/lensfun/liblensfun-data-v1_0.3.3-1_all.deb',
  archived: 'https://snapshot.debian.org/file/8992af90cc5aeef6387cf4288a0e06ff9308257e',
};

export const LENSFUN_CREDIT = `The lens data in dist/lenses is from the database of Lensfun ${lensfun.version} (https://lensfun.github.io),
by Andrew Zabolotny, Tom Niemann and Lensfun's contributors. It was converted to JSON and rescaled,
and the parts that Lozenge does not use were left out. Both the database and this adaptation of it are
under the Creative Commons Attribution-ShareAlike 3.0 licence:
https://creativecommons.org/licenses/by-sa/3.0/`;

async function unpack(scratch: string): Promise<string[]> {
  const archive = join(scratch, 'lensfun.deb');
  const from = (url: string) => () => download(url, archive, lensfun.sha256);
  const chosen = process.env.LOZENGE_LENSFUN_DEB;
  await firstThatWorks(
    "Lensfun's data could not be fetched.",
    chosen
      ? { LOZENGE_LENSFUN_DEB: from(chosen) }
      : { Debian: from(lensfun.current), "Debian's archive": from(lensfun.archived) },
  );
  // The files are the package's last member, after a header of 60 bytes that ends with their length.
  const bytes = await readFile(archive);
  const header = bytes.indexOf('data.tar.xz');
  const length = parseInt(bytes.toString('latin1', header + 48, header + 58));
  await writeFile(join(scratch, 'data.tar.xz'), bytes.subarray(header + 60, header + 60 + length));
  if (existsSync('/usr/bin/dpkg-deb')) run('dpkg-deb', ['--extract', archive, scratch]);
  else run('tar', ['-xf', 'data.tar.xz'], { cwd: scratch });
  const folder = join(scratch, 'usr', 'share', 'lensfun', 'version_1');
  const names = (await readdir(folder)).filter((name) => name.endsWith('.xml')).sort();
  return Promise.all(names.map((name) => readFile(join(folder, name), 'utf8')));
}

export async function ensureLensData(): Promise<void> {
  if (existsSync(lensDataFile)) return;
  const scratch = await mkdtemp(join(tmpdir(), 'lozenge-lenses-'));
  try {
    const { readLensfun } = await import('./lensfun');
    const data = JSON.stringify(readLensfun(await unpack(scratch)));
    await mkdir(dirname(lensDataFile), { recursive: true });
    await writeFile(join(dirname(lensDataFile), 'CREDIT.txt'), `${LENSFUN_CREDIT}\n`);
    const partial = `${lensDataFile}.${process.pid}`;
    await writeFile(partial, data);
    await rename(partial, lensDataFile);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** All else works without it. */
export async function tryForLensData(): Promise<void> {
  await ensureLensData().catch((error: unknown) => {
    console.warn(`No lens will be known to this build. ${reasonFor(error)}`);
  });
}
