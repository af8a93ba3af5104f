import code from '@shaders/regions/distance-axis.wgsl?raw';
import { ints } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { grow } from '../../base/geometry/rect';

/** The squared distance to the nearest set pixel of a mask: exact up to `radius`, and more beyond. */
export function squaredDistanceTo(mask: Picture, radius: number): Picture {
  const along = (picture: Picture, first: boolean): Picture =>
    pass({
      kernel: { code, constants: { FIRST: first }, params: { radius: ints(radius) } },
      inputs: {
        source: {
          picture,
          needs: (rect) => [first ? grow(rect, radius, 0) : grow(rect, 0, radius)],
          taps: 2 * radius + 1,
        },
      },
      result: 'intermediate',
    });
  return along(along(mask, true), false);
}
