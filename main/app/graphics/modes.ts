import type { SettingValues } from '../../storage/settings';

export type RememberedMode = NonNullable<SettingValues['gpu']>;
export type GpuMode = RememberedMode['mode'];

/** A fallback is given up after this long, in case a driver has been installed or mended. */
const RETRY_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

type Switches = Readonly<Record<string, string>>;

// Chromium offers WebGPU on few Linux GPUs unless it is told to.
const WEBGPU = { 'enable-unsafe-webgpu': '' };
const ANY_GPU = { ...WEBGPU, 'ignore-gpu-blocklist': '' };
// SwiftShader would spend longer on putting the window together than on the picture.
const SOFTWARE = { ...WEBGPU, 'use-webgpu-adapter': 'swiftshader', 'disable-gpu-compositing': '' };
const VULKAN = { 'use-angle': 'vulkan', 'enable-features': 'Vulkan,VulkanFromANGLE' };

const ON_X11: Readonly<Record<GpuMode, Switches>> = {
  default: {},
  vulkan: { ...WEBGPU, ...VULKAN },
  // For a GPU that cannot present to the display, as under Xvfb or VNC.
  offscreen: { ...ANY_GPU, ...VULKAN, 'disable-vulkan-surface': '' },
  software: SOFTWARE,
};

/** Only on X11 can Chromium put a window together with Vulkan. Elsewhere the page copies its frames. */
const ELSEWHERE: Readonly<Partial<Record<GpuMode, Switches>>> = {
  offscreen: ANY_GPU,
  software: SOFTWARE,
};

export function modeSwitches(mode: GpuMode, { onX11 }: { onX11: boolean }): Switches {
  return (onX11 ? ON_X11 : ELSEWHERE)[mode] ?? {};
}

interface Circumstances {
  readonly platform: NodeJS.Platform;
  readonly hasGpu: boolean;
  /** Whether the window can go on an X display, which may be Xwayland. */
  readonly hasX11: boolean;
  /** From `--adapter` or LOZENGE_ADAPTER. */
  readonly adapter: string | undefined;
  /** What the launch before this one said to try. */
  readonly told: string | undefined;
  readonly remembered: RememberedMode | undefined;
  readonly version: string;
  readonly now: number;
}

/** The mode to start in, then the ones to fall back on. */
export function modesToTry(circumstances: Circumstances): [GpuMode, ...GpuMode[]] {
  const { platform, hasGpu, hasX11, adapter, told, remembered, version, now } = circumstances;
  if (adapter?.toLowerCase() === 'software' || (!hasGpu && !told)) return ['software'];
  const fresh = remembered?.version === version && now - remembered.since < RETRY_MILLISECONDS;
  // Naming an adapter asks for hardware again, whatever happened last time.
  const first = told ?? (fresh && !adapter ? remembered.mode : 'default');
  const onLinux: GpuMode[] = hasX11 ? ['vulkan', 'offscreen'] : ['offscreen'];
  const modes: GpuMode[] = ['default', ...(platform === 'linux' ? onLinux : []), 'software'];
  const mode = modes.find((known) => known === first) ?? 'default';
  return [mode, ...modes.slice(modes.indexOf(mode) + 1)];
}
