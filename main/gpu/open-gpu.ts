import { findAdapter, readableName } from './adapters';
import { calmPolling } from './polling';

export interface GpuDescription {
  name: string;
  vendor: string;
  architecture: string;
  driver: string;
  backend: string;
  software: boolean;
}

interface Gpu {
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
    software: info.isFallbackAdapter || /swiftshader|llvmpipe|basic.render/i.test(info.device),
  };
}

/**
 * Opens a WebGPU device in plain Node, and installs the `GPU*` globals.
 * `wanted` is "software" or part of an adapter's name. Without it, the best adapter is used.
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
  return { device, description: describe(adapter), close: () => device.destroy() };
}
