import { UserError } from '@shared/base/errors';

export interface OpenedDevice {
  readonly device: GPUDevice;
  /** For the status bar, such as "SwiftShader". */
  readonly name: string;
  readonly software: boolean;
}

/** Chromium has no adapter to give while its GPU process starts again. */
const RETRY_MILLISECONDS = [100, 400, 1000];

function nameOf({ info }: GPUAdapter): string {
  if (info.architecture === 'swiftshader') return 'SwiftShader';
  return info.description || `${info.vendor.toUpperCase()} ${info.architecture}`.trim() || 'GPU';
}

/** A page cannot list adapters, but the two power preferences reach both of a laptop's. */
async function findAdapter(wanted: string | undefined): Promise<GPUAdapter | null> {
  if (wanted?.toLowerCase() === 'low-power') {
    return navigator.gpu.requestAdapter({ powerPreference: 'low-power' });
  }
  const matches = (adapter: GPUAdapter | null): boolean =>
    adapter !== null &&
    nameOf(adapter)
      .toLowerCase()
      .includes(wanted?.toLowerCase() ?? '');
  const fast = await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' });
  if (!fast || matches(fast)) return fast;
  const frugal = await navigator.gpu.requestAdapter({ powerPreference: 'low-power' });
  return matches(frugal) ? frugal : fast;
}

/** `wanted` is "low-power", or part of an adapter's name. */
export async function openDevice(wanted: string | undefined): Promise<OpenedDevice> {
  let adapter = await findAdapter(wanted);
  for (const milliseconds of RETRY_MILLISECONDS) {
    if (adapter) break;
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    adapter = await findAdapter(wanted);
  }
  if (!adapter) throw new UserError('no-gpu', 'No WebGPU adapter was found.');
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  return { device, name: nameOf(adapter), software: adapter.info.isFallbackAdapter };
}
