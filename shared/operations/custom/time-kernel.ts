import type { Engine } from '../../engine/engine';
import { withStorage } from '../../engine/picture';
import { anchored } from '../../base/geometry/anchor';
import type { Size } from '../../base/geometry/rect';
import { kernelPass, type KernelCall } from './kernel-pass';

export interface KernelTime extends Size {
  readonly milliseconds: number;
}

let timings = 0;

/** Times the kernel alone, from submission to completion, over the middle of a large picture. */
export async function timeKernel(
  engine: Engine,
  call: KernelCall,
  signal?: AbortSignal,
): Promise<KernelTime> {
  const { first, second } = call;
  const side = engine.settings.software ? 512 : 2048;
  const size = { width: Math.min(side, first.width), height: Math.min(side, first.height) };
  const request = { rect: { ...anchored(size, first, 'center', { x: 0, y: 0 }), ...size }, signal };
  const picture = kernelPass({
    ...call,
    first: withStorage(first, 'cached'),
    second: second && withStorage(second, 'cached'),
  });
  // A key of its own keeps each run from being answered by the cache.
  const run = (): Promise<void> =>
    engine.prepare({ ...picture, key: `${picture.key}/timing ${timings++}` }, request);
  // The first run compiles the shader and makes the inputs.
  await run();
  const start = performance.now();
  await run();
  return { ...size, milliseconds: performance.now() - start };
}
