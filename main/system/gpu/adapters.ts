import { existsSync } from 'node:fs';
import { capitalised } from '@shared/base/strings/capitalised';
import { UserError } from '@shared/base/errors';
import { isCheckout, llvmpipeManifest } from '../runtime/locations';
import { loadDawn } from './load-dawn';
import { loadQuietly } from './quietly';
import { vulkanVariables, loadVulkan, type DriverChoice } from './vulkan-loader';

export interface FoundAdapter {
  /** Dawn's instance, which must stay referenced for as long as the adapter is in use. */
  instance: GPU;
  adapter: GPUAdapter;
}

function noAdapter(): UserError {
  const remedy = isCheckout
    ? 'run "npm run setup"'
    : 'install a Lozenge built on this kind of system';
  const or = process.platform === 'linux' ? `, or ${remedy} to get the software adapter` : '';
  return new UserError('no-gpu', `No GPU adapter was found. Install a driver for your GPU${or}.`);
}

/** The Basic Render Driver is WARP, which is part of Windows. */
export function isSoftwareName(name: string): boolean {
  return /swiftshader|llvmpipe|basic.render/i.test(name);
}

/** Runs `action` with extra environment variables, which child processes must not inherit. */
function withVariables<Result>(variables: Record<string, string>, action: () => Result): Result {
  const before = Object.keys(variables).map((name) => [name, process.env[name]] as const);
  Object.assign(process.env, variables);
  try {
    return action();
  } finally {
    for (const [name, value] of before) {
      if (value === undefined) Reflect.deleteProperty(process.env, name);
      else process.env[name] = value;
    }
  }
}

async function request(
  choice: DriverChoice,
  name?: string,
  powerPreference: GPUPowerPreference = 'high-performance',
): Promise<FoundAdapter> {
  const onLinux = process.platform === 'linux';
  if (onLinux && !loadVulkan()) throw noAdapter();
  const [{ create, globals }, quietly] = await Promise.all([loadDawn(), loadQuietly()]);
  Object.assign(globalThis, globals);

  // Timestamps are coarsened to keep web pages from spying, which only hinders timing a kernel here.
  const flags = ['disable-dawn-features=timestamp_quantization'];
  const instance = create(name === undefined ? flags : [...flags, `adapter=${name}`]);
  // Dawn looks for drivers during this call, before it returns its promise.
  const adapter = await withVariables(onLinux ? vulkanVariables(choice) : {}, () =>
    quietly(() =>
      instance.requestAdapter({ powerPreference, forceFallbackAdapter: choice === 'software' }),
    ),
  );
  if (adapter === null) throw noAdapter();
  return { instance, adapter };
}

/** Dawn has no call that lists adapters, but it names them all when it cannot find one. */
async function listAdapters(choice: DriverChoice): Promise<string[]> {
  try {
    await request(choice, 'no adapter has this name');
    return [];
  } catch (refusal) {
    return [...String(refusal).matchAll(/^ \* .*name: '(.*)'$/gm)].flatMap(
      (match) => match[1] ?? [],
    );
  }
}

function wordsOf(name: string): string[] {
  return name.toLowerCase().match(/[a-z\d]+/g) ?? [];
}

/** WebGPU reports names in a form such as "nvidia-h100-80gb". */
export function readableName(identifier: string): string {
  if (identifier.startsWith('swiftshader')) return 'SwiftShader';
  if (identifier.startsWith('llvmpipe')) return 'llvmpipe';
  const capitalise = (word: string): string =>
    /\d|^(nvidia|amd|[gr]tx|rx|u?hd|tm)$/.test(word) ? word.toUpperCase() : capitalised(word);
  return wordsOf(identifier).map(capitalise).join(' ');
}

/** Set-up's llvmpipe, then the system's. */
export async function* findLlvmpipes(): AsyncGenerator<FoundAdapter> {
  if (process.platform !== 'linux') return;
  const choices: DriverChoice[] = existsSync(llvmpipeManifest) ? ['fetched', 'all'] : ['all'];
  for (const choice of choices) {
    const found = await request(choice, 'llvmpipe').catch(() => undefined);
    if (found) yield found;
  }
}

/** Only Dawn's Vulkan backend answers a request for a fallback adapter. */
async function findSoftwareAdapter(): Promise<FoundAdapter> {
  if (process.platform === 'linux') return request('software');
  // Its build for macOS has only Metal, so it cannot run SwiftShader, and every Mac has a GPU.
  if (process.platform === 'darwin') return request('best');
  const name = (await listAdapters('best')).find(isSoftwareName);
  if (name === undefined) throw noAdapter();
  return request('best', name);
}

/** `wanted` is "software", "low-power" or part of a name. Without it, the best adapter is found. */
export async function findAdapter(wanted: string | undefined): Promise<FoundAdapter> {
  if (!wanted) return request('best');
  if (wanted.toLowerCase() === 'software') return findSoftwareAdapter();
  if (wanted.toLowerCase() === 'low-power') return request('best', undefined, 'low-power');

  const withLlvmpipe = existsSync(llvmpipeManifest) ? 'fetched' : 'all';
  const choice = /llvm/i.test(wanted) ? withLlvmpipe : 'best';
  const names = await listAdapters(choice);
  if (names.length === 0) throw noAdapter();
  const phrase = wordsOf(wanted).join(' ') || wanted;
  const name = names.find((candidate) => wordsOf(candidate).join(' ').includes(phrase));
  if (name === undefined) {
    throw new UserError(
      'no-gpu',
      `No GPU adapter matches "${wanted}". The adapters are: ${names.join('; ')}.`,
    );
  }
  return request(choice, name);
}
