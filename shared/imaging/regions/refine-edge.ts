import classesCode from '@shaders/regions/edge-classes.wgsl?raw';
import settleCode from '@shaders/regions/settle-edge.wgsl?raw';
import unmixCode from '@shaders/regions/unmix-edge.wgsl?raw';
import { grow } from '../../base/geometry/rect';
import type { Kernel } from '../../engine/kernel';
import { pass, withStorage, type Input, type Picture } from '../../engine/picture';
import { SRGB } from '../../pixels/color/color-space';
import { gaussian, gaussianRadius } from '../passes/gaussian';
import { adopt } from '../plans/plan';
import { hardened } from './harden';

const SAMPLES = 96;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SETTLING_REACH = 2;

function samplingReach(radius: number): number {
  return Math.ceil(3 * radius) + 2;
}

/** How far away the mask and the picture are read. */
export function refiningReach(radius: number): number {
  return gaussianRadius(radius / 2) + samplingReach(radius) + SETTLING_REACH;
}

/** A spiral that is closest in the middle. */
function spiral(reach: number): NonNullable<Kernel['tables']> {
  const shares = Array.from({ length: SAMPLES }, (_, index) => ((index + 1) / SAMPLES) ** 0.7);
  const offsets = shares.flatMap((share, index) =>
    [Math.cos, Math.sin].map((side) => Math.round(reach * share * side(index * GOLDEN_ANGLE))),
  );
  return {
    offsets: Int32Array.from(offsets),
    closeness: Float32Array.from(shares, (share) => Math.exp(-4 * share)),
  };
}

function around(picture: Picture, reach: number, taps: number): Input {
  return { picture: withStorage(picture, 'cached'), needs: (rect) => [grow(rect, reach)], taps };
}

/** Within `radius` of the mask's edge, works out from the colours of `guide` how much each pixel is covered. */
export function refinedEdge(mask: Picture, guide: Picture, radius: number): Picture {
  if (radius < 0.5) return mask;
  const hard = hardened(mask, 0.5);
  const classes = pass({
    kernel: { code: classesCode },
    inputs: {
      guide: adopt(guide, { space: SRGB, depth: 'u16' }),
      share: gaussian(hard, Math.max(radius, 1.2) / 2),
    },
    result: 'intermediate',
  });
  const reach = samplingReach(radius);
  const covers = pass({
    kernel: { code: unmixCode, constants: { SAMPLES }, tables: spiral(reach) },
    inputs: { classes: around(classes, reach, SAMPLES) },
    result: 'intermediate',
  });
  const taps = (2 * SETTLING_REACH + 1) ** 2;
  return pass({
    kernel: { code: settleCode, constants: { REACH: SETTLING_REACH } },
    inputs: {
      mask,
      classes: around(classes, SETTLING_REACH, taps),
      covers: around(covers, SETTLING_REACH, taps),
    },
    result: mask.depth,
    opaque: true,
  });
}
