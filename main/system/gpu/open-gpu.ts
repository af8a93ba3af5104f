import { UserError } from '@shared/base/errors';
import { findAdapter, isSoftwareName, readableName } from './adapters';
import { finishesLongLoops } from './long-loops';
import { calmPolling } from './polling';

export interface GpuDescription {
  name: string;
  vendor: string;
  architecture: string;
  driver: string;
  backend: string;
  software: boolean;
}

export interface Gpu {
  device: GPUDevice;
  description: GpuDescription;
  /** Destroys the device. */
  close(): void;
}

/** Dawn crashes if its instance is collected while a device is in use. */
const instances = new Set<GPU>();

function describe({ info }: GPUAdapter): GpuDescription {
  const backends: Partial<Record<NodeJS.Platform, string>> = {
    darwin: 'Metal',
    win32: 'Direct3D 12',
  };
  return {
    name: readableName(info.device),
    vendor: info.vendor,
    architecture: info.architecture,
    driver: info.description,
    backend: backends[process.platform] ?? 'Vulkan',
    software: info.isFallbackAdapter || isSoftwareName(info.device),
  };
}

/**
 * Opens a WebGPU device in plain Node, and installs the `GPU*` globals.
 * `wanted` is as for `findAdapter`.
 */
export async function openGpu(
  wanted: string | undefined = process.env.LOZENGE_ADAPTER,
): Promise<Gpu> {
  const { instance, adapter } = await findAdapter(wanted);
  instances.add(instance);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  calmPolling(device.queue);
  const description = describe(adapter);
  if (/llvmpipe/i.test(description.name) && !(await finishesLongLoops(device))) {
    device.destroy();
    throw new UserError(
      'no-gpu',
      `This llvmpipe (${description.driver}) cuts long loops short. Update Mesa, or use the adapter "software".`,
    );
  }
  return { device, description, close: () => device.destroy() };
}

/**
 * As `openGpu`, but without a GPU it prefers Mesa's llvmpipe, which is several times quicker than
 * SwiftShader. Dawn prints warnings when it finds llvmpipe, so this is for processes that nobody reads.
 */
export async function openQuickestGpu(): Promise<Gpu> {
  const usual = await openGpu();
  if (process.env.LOZENGE_ADAPTER || !usual.description.software) return usual;
  const llvmpipe = await openGpu('llvmpipe').catch(() => undefined);
  if (llvmpipe) usual.close();
  return llvmpipe ?? usual;
}
