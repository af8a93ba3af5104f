import type { Kernel } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';

/** A pass in which each pixel comes from the same pixel of `source`, and keeps its alpha. */
export function mapColors(source: Picture, kernel: Kernel, ...libraries: Kernel[]): Picture {
  return pass({
    kernel: [kernel, ...libraries, { code: '', constants: { FLOAT: source.depth === 'f32' } }],
    inputs: { source },
    result: 'computed',
  });
}
