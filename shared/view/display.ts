import code from '@shaders/view/weigh-by-alpha.wgsl?raw';
import { SRGB, type ColorSpace } from '../pixels/color/color-space';
import { pass, withStorage, type Picture } from '../engine/picture';
import { convertSpace } from '../imaging/passes/convert-space';
import { transferKernel } from '../imaging/passes/light';
import { reduce } from '../imaging/passes/reduce';
import { resample } from '../imaging/passes/resample';
import { toFormat } from '../engine/to-format';
import type { Plan } from '../imaging/plans/plan';
import { levelFor } from './camera';

/** What the view's textures hold: 8 bits in the screen's space, weighted by alpha. */
export function forDisplay(picture: Picture, screen: ColorSpace): Picture {
  const source = convertSpace(picture, screen);
  const weighted = source.opaque
    ? source
    : pass({
        kernel: [{ code }, transferKernel(screen, 'u8')],
        inputs: { source },
        result: 'computed',
      });
  return withStorage(toFormat(weighted, 'u8'), 'protected');
}

/** A quick approximation in 8-bit sRGB with straight alpha, at most `side` pixels each way. */
export function thumbnail(plan: Plan, side: number): Picture {
  const zoom = Math.min(1, side / Math.max(plan.width, plan.height));
  const level = levelFor(zoom);
  // A preview may be sampled, so it is taken from a finer level and averaged.
  const finer = Math.max(0, level - 1);
  const size = {
    width: Math.max(1, Math.round(plan.width * zoom)),
    height: Math.max(1, Math.round(plan.height * zoom)),
  };
  const small = resample(reduce(plan.at(finer), level - finer), size, 'box');
  return toFormat(convertSpace(small, SRGB), 'u8');
}
