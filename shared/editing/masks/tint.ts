import code from '@shaders/masks/tint.wgsl?raw';
import { pass } from '../../engine/picture';
import { createPlan, readTwice, type Plan } from '../../imaging/plans/plan';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';

const TINT: Rgba = [1, 0.1, 0.15, 0.55];

/** For the screen: the picture in red where a mask over the same rectangle covers it. */
export function tinted(plan: Plan, coverage: Plan): Plan {
  const stored = readTwice(plan);
  return createPlan(plan, (level) => {
    const source = stored.at(level);
    return pass({
      kernel: { code, params: { tint: colorInSpace(TINT, source.space) } },
      inputs: { source, mask: coverage.at(level) },
      result: 'computed',
      opaque: source.opaque,
    });
  });
}
