import type { Rect } from '../base/geometry/rect';
import type { Reader } from './program';
import { mergeKernels, type Kernel } from './kernel';
import { normaliseInputs, type Pass } from './picture';

/**
 * A compute shader that reads pictures and writes to buffers of its own, as a histogram does.
 * It is dispatched once for each of several regions, which together cover the request exactly once.
 */
export interface Scan {
  /** Defines the entry point `main`, which must call `region()` for its x, y, width and height. */
  readonly kernel: Kernel | readonly Kernel[];
  /** The first input is the one that is covered. */
  readonly inputs: Pass['inputs'];
  /** Bound to `@group(1)`, from `@binding(0)` on. */
  readonly bindings: readonly GPUBindingResource[];
  workgroups(region: Rect): readonly [number, number?, number?];
}

export function scanReader(scan: Scan): Reader {
  const inputs = normaliseInputs(scan.inputs);
  const [first] = Object.values(inputs);
  if (!first) throw new Error('A scan needs an input.');
  const { width, height } = first.picture;
  return { width, height, inputs, kernel: mergeKernels(scan.kernel) };
}
