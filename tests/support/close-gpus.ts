// Runs before each GPU test file, whose worker goes on to the next.
import { afterAll } from 'vitest';
import { globals } from 'webgpu';
import { openGpu } from '@main/system/gpu/open-gpu';

// Its module holds Dawn's instances, which must not be collected before their devices.
(globalThis.earlierGpuModules ??= []).push(openGpu);

const { prototype } = globals.GPUAdapter;
const { requestDevice } = prototype;
const devices = [];
prototype.requestDevice = async function (descriptor) {
  const device = await requestDevice.call(this, descriptor);
  devices.push(device);
  return device;
};

afterAll(() => {
  prototype.requestDevice = requestDevice;
  for (const device of devices.splice(0)) device.destroy();
});
