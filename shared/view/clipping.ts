import code from '@shaders/view/mark-clipping.wgsl?raw';
import { mapColors } from '../imaging/passes/map-colors';
import { mapPlan, type Plan } from '../imaging/plans/plan';
import type { Histogram } from '../imaging/statistics/histogram';
import { colorInSpace } from '../pixels/color/css-color';

export interface Clipping {
  shadows: boolean;
  highlights: boolean;
}

/** A few specks and glints are in every photograph. */
const NOTICED_SHARE = 1 / 5000;

/** For the screen: red where any channel has reached white, and blue where all are black. */
export function withClippingMarked(plan: Plan, { shadows, highlights }: Clipping): Plan {
  return mapPlan(plan, (picture) => {
    const red = colorInSpace([1, 0, 0, 1], picture.space);
    const blue = colorInSpace([0, 0.3, 1, 1], picture.space);
    return mapColors(picture, { code, params: { shadows, highlights, red, blue } });
  });
}

/** Whether enough is clipped at each end to be worth a look. */
export function clippingIn({ red, green, blue, luma }: Histogram): Clipping {
  const noticed = NOTICED_SHARE * luma.reduce((sum, count) => sum + count, 0);
  return {
    shadows: (luma[0] ?? 0) > noticed,
    highlights: [red, green, blue].some((counts) => (counts.at(-1) ?? 0) > noticed),
  };
}
