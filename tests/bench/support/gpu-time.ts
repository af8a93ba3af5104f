import { milliseconds } from './report';

const MAX_QUERIES = 4096;

const BUSY_KERNEL = `
  @group(0) @binding(0) var<storage, read_write> results: array<f32>;
  @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
    var value = f32(id.x);
    for (var round = 0; round < 16000; round++) { value = sin(value) + 1; }
    results[id.x] = value;
  }`;

const LONGEST_WAKING = 2000;
let quickestRound = Infinity;

/** An idle GPU lowers its clocks to a quarter, and a fraction of a millisecond does not wake it. */
export async function wakeGpu(device, duration) {
  if (device.adapterInfo.isFallbackAdapter) return;
  const module = device.createShaderModule({ code: BUSY_KERNEL });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const buffer = device.createBuffer({ size: 2 ** 24, usage: GPUBufferUsage.STORAGE });
  const entries = [{ binding: 0, resource: { buffer } }];
  const group = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  for (const start = performance.now(); ;) {
    const before = performance.now();
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(2 ** 14);
    pass.end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
    const now = performance.now();
    quickestRound = Math.min(quickestRound, now - before);
    const awake = now - before < 1.1 * quickestRound;
    if (now - start > (awake ? duration : LONGEST_WAKING)) break;
  }
  buffer.destroy();
}

/** The sum of the GPU's own timestamps around the compute passes of `action`, in milliseconds. */
export async function gpuMilliseconds(device, action, countsLabel = () => true) {
  if (!device.features.has('timestamp-query')) return milliseconds(action);
  await wakeGpu(device, 40);
  const querySet = device.createQuerySet({ type: 'timestamp', count: MAX_QUERIES });
  const createEncoder = device.createCommandEncoder.bind(device);
  let used = 0;
  device.createCommandEncoder = (descriptor) => {
    const encoder = createEncoder(descriptor);
    const begin = encoder.beginComputePass.bind(encoder);
    encoder.beginComputePass = ({ label } = {}) => {
      if (!countsLabel(label)) return begin();
      return begin({
        timestampWrites: {
          querySet,
          beginningOfPassWriteIndex: used++,
          endOfPassWriteIndex: used++,
        },
      });
    };
    return encoder;
  };
  try {
    await action();
  } finally {
    delete device.createCommandEncoder;
  }

  const size = used * 8;
  const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const resolved = device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC });
  const readable = device.createBuffer({ size, usage: COPY_DST | MAP_READ });
  const encoder = createEncoder();
  encoder.resolveQuerySet(querySet, 0, used, resolved, 0);
  encoder.copyBufferToBuffer(resolved, 0, readable, 0, size);
  device.queue.submit([encoder.finish()]);
  await readable.mapAsync(GPUMapMode.READ);
  const stamps = new BigInt64Array(readable.getMappedRange());
  const total = stamps.reduce((sum, stamp, index) => (index % 2 ? sum + stamp : sum - stamp), 0n);
  for (const resource of [querySet, resolved, readable]) resource.destroy();
  return Number(total) / 1e6;
}

/** The same passes under new keys, so that only the sources come from the cache. */
export function uncached(picture, run) {
  if (picture.kind === 'source') return { ...picture, storage: 'protected' };
  const inputs = Object.entries(picture.inputs).map(([name, input]) => [
    name,
    { ...input, picture: uncached(input.picture, run) },
  ]);
  return { ...picture, key: `${picture.key} ${run}`, inputs: Object.fromEntries(inputs) };
}
