import { existsSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { finishesLongLoops } from '@main/system/gpu/long-loops';
import { openGpu } from '@main/system/gpu/open-gpu';
import { findSwiftShader, llvmpipeManifest } from '@main/system/runtime/locations';

const hasSoftwareAdapter = findSwiftShader() !== undefined;

test('the default device runs a compute shader', async () => {
  const { device, close } = await openGpu();
  const code = `
    @group(0) @binding(0) var<storage, read_write> squares: array<u32>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) index: u32) {
      squares[index] = index * index;
    }`;
  const pipeline = device.createComputePipeline({
    layout: 'auto',
    compute: { module: device.createShaderModule({ code }) },
  });
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: 16, usage: STORAGE | COPY_SRC });
  const readback = device.createBuffer({ size: 16, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const entries = [{ binding: 0, resource: { buffer } }];
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(1);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, readback, 0, 16);
  device.queue.submit([encoder.finish()]);
  await readback.mapAsync(GPUMapMode.READ);
  expect([...new Uint32Array(readback.getMappedRange())]).toEqual([0, 1, 4, 9]);
  close();
  expect((await device.lost).reason).toBe('destroyed');
});

test.runIf(hasSoftwareAdapter).each(['software', 'swiftSHADER'])(
  '"%s" picks SwiftShader',
  async (name) => {
    const environment = { ...process.env };
    const { description, close } = await openGpu(name);
    close();
    expect(description).toMatchObject({
      name: expect.stringMatching(/swiftshader/i),
      software: true,
    });
    expect({ ...process.env }).toEqual(environment);
  },
);

test.runIf(existsSync(llvmpipeManifest)).each(['', 'llvmpipe'])(
  '"%s" picks the llvmpipe that set-up fetched for want of a GPU',
  async (name) => {
    const { description, close } = await openGpu(name);
    close();
    expect(description).toMatchObject({ name: 'llvmpipe', software: true });
  },
);

test.each([
  ['turn < wanted', true],
  ['turn < min(wanted, 65535)', false],
])('a driver that loops while %s is trusted: %s', async (condition, trusted) => {
  // On llvmpipe, opening has compiled the real shader already.
  const { device, close } = await openGpu(hasSoftwareAdapter ? 'software' : undefined);
  const compile = device.createShaderModule.bind(device);
  device.createShaderModule = ({ code }) =>
    compile({ code: code.replace('turn < wanted', condition) });
  expect(await finishesLongLoops(device)).toBe(trusted);
  close();
});

test('an unknown name is refused with the list of adapters', async () => {
  await expect(openGpu('abacus')).rejects.toThrow(
    /No GPU adapter matches "abacus". The adapters are: \w/,
  );
});

test('setImmediate still serves other callers once a device is open', async () => {
  (await openGpu()).close();
  expect(await new Promise((resolve) => setImmediate(resolve, 'value'))).toBe('value');
  expect(await promisify(setImmediate)('value')).toBe('value');
});
