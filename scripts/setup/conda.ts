import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { download } from './download';
import { isOnPath, run } from './programs';
import { ensureProgram } from './system-packages';

/** The SHA-256 of each of conda-forge's packages, by its name, version and build. */
type Pins = Readonly<Record<string, string>>;

function addressOf(name: string, platform: string): string {
  const channel = process.env.LOZENGE_CONDA_CHANNEL || 'https://conda.anaconda.org/conda-forge';
  return `${channel.replace(/\/$/, '')}/${platform}/${name}.conda`;
}

/** Unpacks these packages, and none that they depend on, into the new folder `prefix`. */
export async function unpackConda(
  pins: Pins,
  prefix: string,
  platform = 'linux-64',
): Promise<void> {
  const packages = Object.entries(pins);
  if (isOnPath('micromamba')) {
    // It knows the user's proxy and certificates, and keeps a cache.
    const addresses = packages.map(
      ([name, sha256]) => `${addressOf(name, platform)}#sha256:${sha256}`,
    );
    run('micromamba', ['create', '--yes', '--prefix', prefix, ...addresses]);
    return;
  }
  ensureProgram('zstd', 'zstd');
  const { default: extract } = await import('extract-zip');
  await mkdir(prefix);
  for (const [name, sha256] of packages) {
    const archive = join(prefix, `${name}.conda`);
    await download(addressOf(name, platform), archive, sha256);
    await extract(archive, { dir: prefix });
    await rm(archive);
    run('tar', ['--zstd', '--no-same-owner', '-xf', `pkg-${name}.tar.zst`], { cwd: prefix });
  }
}
