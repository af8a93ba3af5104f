import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function nearestPackage(folder: string): string {
  if (existsSync(join(folder, 'package.json'))) return folder;
  if (dirname(folder) === folder)
    throw new Error("Lozenge's package.json is missing. Install Lozenge again.");
  return nearestPackage(dirname(folder));
}

/** The folder that holds package.json and dist/: a checkout, an npm package or an app's resources/app. */
export const projectRoot = nearestPackage(dirname(fileURLToPath(import.meta.url)));

const resourcesFolder = dirname(projectRoot);

export const isPackaged =
  basename(projectRoot) === 'app' && basename(resourcesFolder).toLowerCase() === 'resources';

/** An npm package and a packaged app have no scripts to run. */
export const isCheckout = existsSync(join(projectRoot, 'scripts'));

export const cliEntry = join(projectRoot, 'dist', 'cli', 'lozenge.js');
export const workerEntry = join(projectRoot, 'dist', 'worker', 'worker.js');
export const runnerEntry = join(projectRoot, 'dist', 'cli', 'runner.js');
export const batchEntry = join(projectRoot, 'dist', 'cli', 'batch-process.js');
export const lensDataFile = join(projectRoot, 'dist', 'lenses', 'lensfun.json');
export const recipesFolder = join(projectRoot, 'recipes');
export const preloadScript = join(projectRoot, 'dist', 'app', 'preload.cjs');
export const windowIcon = join(projectRoot, 'dist', 'app', 'icon.png');
export const rendererFolder = join(projectRoot, 'dist', 'renderer');

function byPlatform(paths: { darwin: string; win32: string; linux: string }): string {
  const { platform } = process;
  return platform === 'darwin' || platform === 'win32' ? paths[platform] : paths.linux;
}

/** The folder that Electron gives the editor for its settings, for the command line to find too. */
export function userDataFolder(): string {
  const { LOZENGE_USER_DATA, APPDATA, XDG_CONFIG_HOME } = process.env;
  if (LOZENGE_USER_DATA) return LOZENGE_USER_DATA;
  const parent = byPlatform({
    darwin: join(homedir(), 'Library', 'Application Support'),
    win32: APPDATA || join(homedir(), 'AppData', 'Roaming'),
    linux: XDG_CONFIG_HOME || join(homedir(), '.config'),
  });
  return join(parent, 'Lozenge');
}

export function cacheFolder(): string {
  const { LOZENGE_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (LOZENGE_CACHE) return LOZENGE_CACHE;
  return byPlatform({
    darwin: join(homedir(), 'Library', 'Caches', 'Lozenge'),
    win32: join(LOCALAPPDATA || join(homedir(), 'AppData', 'Local'), 'Lozenge'),
    linux: join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'lozenge'),
  });
}

export function windowsFolder(): string {
  return process.env.SystemRoot || 'C:\\Windows';
}

/** Where Electron is unpacked. In a checkout it is absent until the set-up script has run. */
export function electronFolder(): string {
  if (isPackaged) return dirname(resourcesFolder);
  return (
    process.env.ELECTRON_OVERRIDE_DIST_PATH || join(projectRoot, 'node_modules', 'electron', 'dist')
  );
}

export function electronExecutable(): string {
  const path = isPackaged
    ? byPlatform({ darwin: 'MacOS/Lozenge', win32: 'Lozenge.exe', linux: 'lozenge-editor' })
    : byPlatform({
        darwin: 'Electron.app/Contents/MacOS/Electron',
        win32: 'electron.exe',
        linux: 'electron',
      });
  return join(electronFolder(), path);
}

export const nodeFileName = process.platform === 'win32' ? 'node.exe' : 'node';

/** The plain Node that runs the worker. It is never Electron, inside which sharp is unsafe. */
export function nodeExecutable(): string {
  if (!('electron' in process.versions)) return process.execPath;
  if (isPackaged) return join(resourcesFolder, 'node', nodeFileName);
  return process.env.LOZENGE_NODE || nodeFileName;
}

interface SwiftShaderFiles {
  /** The Vulkan driver manifest. */
  manifest: string;
  /** A Vulkan loader, for machines that have none. */
  loader: string;
}

function swiftShaderIn(folder: string): SwiftShaderFiles | undefined {
  const manifest = join(folder, 'vk_swiftshader_icd.json');
  return existsSync(manifest) ? { manifest, loader: join(folder, 'libvulkan.so.1') } : undefined;
}

/** The software Vulkan driver that comes with Electron, if it is installed. Only Linux uses it. */
export function electronSwiftShader(): SwiftShaderFiles | undefined {
  return process.platform === 'linux' ? swiftShaderIn(electronFolder()) : undefined;
}

/** Where the build copies that driver for the npm package, which has no Electron. */
export const softwareAdapterFolder = join(
  projectRoot,
  'dist',
  'software-adapter',
  `${process.platform}-${process.arch}`,
);

export function findSwiftShader(): SwiftShaderFiles | undefined {
  return electronSwiftShader() ?? swiftShaderIn(softwareAdapterFolder);
}

/** The Vulkan manifest of the llvmpipe that the set-up script fetches for a checkout with no GPU. */
export const llvmpipeManifest = join(
  projectRoot,
  'node_modules',
  '.llvmpipe',
  'lib',
  'lvp_icd.json',
);
