// Mesa's software Vulkan driver, which runs the shaders several times as fast as SwiftShader.

import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { GpuDescription } from '../../main/system/gpu/open-gpu';
import { llvmpipeManifest, projectRoot } from '../../main/system/runtime/locations';
import { reasonFor } from './attempts';
import { unpackConda } from './conda';
import { run } from './programs';

/** The driver and all that it links against, but for the C and C++ libraries, which Node has loaded. */
const PINS = {
  'mesa-lavapipe-26.2.3-h1d927ee_0':
    'b33364c47fb374dd6ddd8aa01ad811bd5b658a6427cefd2a14a5e11474390e18',
  'libllvm23-23.1.3-h474f4eb_0': '7ce347e2da1502442d4df406101cfaf429927b7a9410badadd3f147d3cbf2d00',
  'spirv-tools-2026.4-h7148c6a_0':
    'a24d01b6ebb6050734eb305ed08ba194b40f0d6682244485bb94f9c5f3588095',
  'libdrm-2.4.129-h7cc23a3_0': 'ea46b0ca0fa16af1f8b329b740e6cd8b4577c5378fa8717b28a885f70668633d',
  'libexpat-2.8.5-hd2095e1_0': '6de73033a7c5f712c9c5a54124e4581e025691029835e5bceaf10a333a7e7bc0',
  'libzlib-1.3.2-h25fd6f3_3': 'eb8a0db0aa570124f7d2a93d7c7f596e3390df5e047818d873baad32985fc736',
  'zstd-1.5.7-hb78ec9c_7': '47d682b9f6d6ec9eb1a6e6c3e75ea6273e899e78fb7fc59f81d39745009fbc60',
  'libxml2-16-2.15.4-hf3af7cc_1':
    'd1906463070c21f3215cd5de93164f31c44d5bac6ae9b5d8f5adf42b1e304039',
  'libiconv-1.18-h0cb94f2_3': 'f943117edb9cd4d9c61cc972eee5a34291dc55ea7a6e9e38da104995841cbcb6',
  'icu-78.3-py310h44b86e0_2': '9f07834f0c546ab14d885ce0366285f61f44e326c0edd1fc63b8294e113ae432',
  'libxcb-1.17.0-hb83e432_2': '7b49e6fd2a584b7f072943e6adf4149677af5121246975278804782d37752837',
  'xorg-libx11-1.8.13-he1eb515_1':
    '68053eebfa9f0d91666786c8fb5839d989aa9b869add92cb8815228bb2d7302c',
  'xorg-libxau-1.0.12-h7cc23a3_2':
    '3ec065b94554dc48a4ca582a960a5484bc166b26e83ce0954653e08d17e8bd53',
  'xorg-libxdmcp-1.1.5-h7cc23a3_2':
    '8a095df9bc1d2e50f2504ce8858a047ae29ea634aad6cc0b43298c63361da6d9',
  'xorg-libxshmfence-1.3.3-hb9d3cd8_0':
    'c0830fe9fa78d609cd9021f797307e7e0715ef5122be3f784765dad1b4d8a193',
};

/** The package's own manifest names the folder that it was built in. */
const MANIFEST = {
  file_format_version: '1.0.1',
  ICD: { api_version: '1.4.354', library_path: './libvulkan_lvp.so' },
};

const libraries = dirname(llvmpipeManifest);
const folder = dirname(libraries);
/** Says which driver was last considered, so that not every build waits for that again. */
const considered = join(folder, `considered-${Object.keys(PINS)[0]}`);

function usesSwiftShader(): boolean {
  const script = join(projectRoot, 'scripts', 'setup', 'print-adapter.ts');
  const options = { cwd: projectRoot, timeout: 120_000 };
  const printed = run(process.execPath, ['--import', 'tsx', script], options);
  return (JSON.parse(printed) as GpuDescription).name === 'SwiftShader';
}

async function install(): Promise<void> {
  console.error('There is no GPU. Fetching llvmpipe, which is quicker than SwiftShader…');
  // Beside the destination, so that one rename makes the whole driver appear.
  const scratch = await mkdtemp(join(folder, 'partial-'));
  try {
    const prefix = join(scratch, 'packages');
    await unpackConda(PINS, prefix);
    await writeFile(join(prefix, 'lib', basename(llvmpipeManifest)), JSON.stringify(MANIFEST));
    if (existsSync(llvmpipeManifest)) return; // Another run finished first.
    await rename(join(prefix, 'lib'), libraries);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
  try {
    if (usesSwiftShader()) throw new Error('It does not run on this system.');
  } catch (error) {
    await rm(libraries, { recursive: true, force: true });
    throw error;
  }
}

/** Fetches it if the alternative is SwiftShader. It never throws, and tries once unless told `again`. */
export async function tryForLlvmpipe({ again = false } = {}): Promise<void> {
  if (process.platform !== 'linux' || process.arch !== 'x64') return;
  const wasConsidered = existsSync(considered);
  if (wasConsidered && !again) return;
  try {
    // What is there is of an earlier pin.
    if (!wasConsidered) await rm(libraries, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    if (usesSwiftShader()) await install();
  } catch (error) {
    console.error(
      `llvmpipe could not be installed: ${reasonFor(error)}\n` +
        'Lozenge works without it, more slowly. "npm run setup" tries again.',
    );
  }
  await writeFile(considered, '').catch(() => undefined);
}
