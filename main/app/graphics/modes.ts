import type { SettingValues } from '../../storage/settings';

export type RememberedMode = NonNullable<SettingValues['gpu']>;
export type GpuMode = RememberedMode['mode'];

/** A fallback is given up after this long, in case a driver has been installed or mended. */
const RETRY_MILLISECONDS = 7 * 24 * 60 * 60 * 1000;

// Chromium offers WebGPU on few Linux GPUs unless it is told to.
const VULKAN = {
  'enable-unsafe-webgpu': '',
  'use-angle': 'vulkan',
  'enable-features': 'Vulkan,VulkanFromANGLE',
};

export const MODE_SWITCHES: Readonly<Record<GpuMode, Readonly<Record<string, string>>>> = {
  default: {},
  vulkan: VULKAN,
  // For a GPU that cannot present to the display, as under Xvfb or VNC. Each frame is copied there.
  offscreen: { ...VULKAN, 'disable-vulkan-surface': '', 'ignore-gpu-blocklist': '' },
  // With fewer of these, shaders run but the canvas stays blank.
  software: {
    'enable-unsafe-webgpu': '',
    'enable-features': 'Vulkan',
    'use-vulkan': 'swiftshader',
    'use-webgpu-adapter': 'swiftshader',
    'use-angle': 'swiftshader',
  },
};

interface Circumstances {
  readonly platform: NodeJS.Platform;
  readonly hasGpu: boolean;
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
  const { platform, hasGpu, adapter, told, remembered, version, now } = circumstances;
  if (adapter?.toLowerCase() === 'software' || (!hasGpu && !told)) return ['software'];
  const fresh = remembered?.version === version && now - remembered.since < RETRY_MILLISECONDS;
  // Naming an adapter asks for hardware again, whatever happened last time.
  const first = told ?? (fresh && !adapter ? remembered.mode : 'default');
  const modes: GpuMode[] =
    platform === 'linux' ? ['default', 'vulkan', 'offscreen', 'software'] : ['default', 'software'];
  const mode = modes.find((known) => known === first) ?? 'default';
  return [mode, ...modes.slice(modes.indexOf(mode) + 1)];
}
