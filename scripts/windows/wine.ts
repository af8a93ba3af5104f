import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, openSync } from 'node:fs';
import { copyFile, mkdtemp, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { electronSwiftShader } from '../../main/system/runtime/locations';
import { unpackConda } from '../setup/conda';
import { ensureRuntime } from '../setup/electron-runtime';
import { run } from '../setup/programs';
import { ensureProgram } from '../setup/system-packages';

const WINDOWS_NODE = {
  name: 'nodejs-20.20.0-h80290e7_0',
  sha256: 'f120382a951cd09ec420c534669a7d36b461d4e9b146db56ecaf794c4ae213b0',
};
/**
 * Notepad keeps Wine's desktop open, so that no test's process has to start it. Wine's own processes
 * are stopped at the end, or they would outlive their display.
 */
const SESSION = 'wine notepad & wine "$@"; status=$?; wineserver --kill; exit $status';
const LINKER = 'x86_64-w64-mingw32-ld';

/** Wine's Direct3D 12 gives Dawn no adapter, so Dawn goes through Wine's Vulkan to SwiftShader. */
async function wineVariables(prefix: string): Promise<NodeJS.ProcessEnv> {
  await ensureRuntime();
  const swiftShader = electronSwiftShader();
  if (!swiftShader) throw new Error('These tests need SwiftShader. Run "npm run setup".');
  return {
    ...process.env,
    WINEPREFIX: prefix,
    WINEDEBUG: '-all',
    // Otherwise Wine offers .NET and a browser, adds to the desktop's menus, and waits after a crash.
    WINEDLLOVERRIDES: 'mscoree,mshtml,winemenubuilder.exe,winedbg.exe=',
    // Wine reads the names of files in this encoding.
    LC_ALL: 'C.UTF-8',
    DAWNNODE_BACKEND: 'vulkan',
    VK_ICD_FILENAMES: swiftShader.manifest,
    LD_LIBRARY_PATH: dirname(swiftShader.loader),
  };
}

/** Rust's standard library, which is in sharp and the bundler, needs a function that Wine 8 lacks. */
async function addProcessPrng(system: string, scratch: string): Promise<void> {
  const library = join(system, 'bcryptprimitives.dll');
  if (existsSync(library)) return;
  ensureProgram(LINKER, 'binutils-mingw-w64-x86-64');
  const definition = join(scratch, 'forward.def');
  await writeFile(definition, 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
  run(LINKER, ['--shared', '--entry', '0', definition, '-o', library]);
}

/** `node` appears last, so a set-up that was stopped is done again. */
async function setUp(prefix: string, node: string, env: NodeJS.ProcessEnv): Promise<void> {
  console.error('Setting up Wine and Node for Windows…');
  const scratch = await mkdtemp(join(dirname(prefix), 'partial-'));
  try {
    run('xvfb-run', ['--auto-servernum', 'wine', 'winecfg', '-v', 'win10'], { env });
    const system = join(prefix, 'drive_c', 'windows', 'system32');
    await addProcessPrng(system, scratch);
    const unpacked = join(scratch, 'node');
    await unpackConda({ [WINDOWS_NODE.name]: WINDOWS_NODE.sha256 }, unpacked, 'win-64');
    // Dawn looks for it only beside itself and beside the program.
    await copyFile(join(system, 'vulkan-1.dll'), join(unpacked, 'vulkan-1.dll'));
    await rename(unpacked, dirname(node));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Runs Windows' Node and gives its status. What that needs is installed, or kept in `folder`. */
export async function runUnderWine(folder: string, cwd: string, args: string[]): Promise<number> {
  ensureProgram('wine', 'wine');
  ensureProgram('Xvfb', 'xvfb');
  ensureProgram('xauth', 'xauth');
  const prefix = join(folder, 'wine');
  const node = join(prefix, 'drive_c', WINDOWS_NODE.name, 'node.exe');
  const env = await wineVariables(prefix);
  if (!existsSync(node)) await setUp(prefix, node, env);
  // Those of the set-up, or of a run that was stopped, are on another display.
  spawnSync('wineserver', ['--kill'], { env });

  // Windows' Node can write to neither a Unix pipe nor a terminal.
  const log = join(folder, 'output.txt');
  const output = openSync(log, 'w');
  const wine = spawn('xvfb-run', ['--auto-servernum', 'sh', '-c', SESSION, 'sh', node, ...args], {
    cwd,
    env,
    stdio: ['ignore', output, output],
  });
  const shown = spawn('tail', ['--lines=+1', '--follow', `--pid=${wine.pid}`, log], {
    stdio: 'inherit',
  });
  await Promise.all([once(wine, 'exit'), once(shown, 'exit')]);
  return wine.exitCode ?? 1;
}
