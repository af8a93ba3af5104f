import { UserError } from '@shared/base/errors';
import {
  findAdapter,
  findLlvmpipes,
  isSoftwareName,
  readableName,
  type FoundAdapter,
} from './adapters';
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

async function openDevice({ instance, adapter }: FoundAdapter): Promise<Gpu> {
  instances.add(instance);
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const device = await adapter.requestDevice({
    requiredFeatures: adapter.features.has('timestamp-query') ? ['timestamp-query'] : [],
    requiredLimits: { maxBufferSize, maxStorageBufferBindingSize },
  });
  calmPolling(device.queue);
  const description = describe(adapter);
  if (description.name === 'llvmpipe' && !(await finishesLongLoops(device))) {
    device.destroy();
    throw new UserError(
      'no-gpu',
      `This llvmpipe (${description.driver}) cuts long loops short. Update Mesa, or use the adapter "software".`,
    );
  }
  return { device, description, close: () => device.destroy() };
}

/**
 * Opens a WebGPU device in plain Node, and installs the `GPU*` globals. `wanted` is as for
 * `findAdapter`. Unless SwiftShader is asked for, an llvmpipe that works takes its place.
 */
export async function openGpu(
  wanted: string | undefined = process.env.LOZENGE_ADAPTER,
): Promise<Gpu> {
  const found = await findAdapter(wanted);
  const anyWillDo = !wanted || wanted.toLowerCase() === 'low-power';
  if (anyWillDo && describe(found.adapter).name === 'SwiftShader') {
    for await (const llvmpipe of findLlvmpipes()) {
      const gpu = await openDevice(llvmpipe).catch(() => undefined);
      if (gpu) return gpu;
    }
  }
  return openDevice(found);
}
