import { randomUUID } from 'node:crypto';
import type { AdjustmentLayer } from 'ag-psd';
import type { Vector3 } from '@shared/base/geometry/matrix';
import type { Document } from '@shared/document/document';
import { isOperationStep, type Step } from '@shared/document/step';
import { adopt, mapPlan } from '@shared/imaging/plans/plan';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { memorySource } from '@shared/pixels/pixel-source';
import { allocatePixels } from '@shared/pixels/pixels';
import type { Planner } from '@shared/planning/planner';

/** What a format may ask about an adjustment that it writes. */
export interface Adjusting {
  readonly space: ColorSpace;
  readonly nameOf: (reference: string) => string | undefined;
  /** What the layer's operations make of these colours. */
  readonly resultsOf: (colors: readonly Vector3[]) => Promise<Vector3[]>;
}

export interface WrittenAdjustment {
  readonly adjustment: AdjustmentLayer;
  /** How it differs from the steps, as a loss with no full stop. */
  readonly caveat?: string;
}

/** Undefined if the format has no adjustment layer that does what the steps do. */
export type AdjustmentMaker = (
  steps: readonly Step[],
  adjusting: Adjusting,
) => Promise<WrittenAdjustment | undefined>;

const ROW = 256;

export function adjustingOf(
  steps: readonly Step[],
  document: Document,
  planner: Planner,
): Adjusting {
  const { space, assets } = document;
  return {
    space,
    nameOf: (reference) => assets[reference]?.name,
    async resultsOf(colors) {
      const pixels = allocatePixels({ width: ROW, height: Math.ceil(colors.length / ROW) }, 'f32');
      colors.forEach((color, index) => pixels.data.set([...color, 1], index * 4));
      const source = planner.source(memorySource(randomUUID(), pixels, { space }));
      const input = mapPlan(source, (picture) => adopt(picture, { space, depth: 'f32' }));
      const edits = steps.filter(isOperationStep).filter(({ enabled }) => enabled);
      const { data } = await planner.engine.read((await planner.stack(input, edits)).at(0));
      return colors.map((_, index) => {
        const [red = 0, green = 0, blue = 0] = data.subarray(index * 4, index * 4 + 3);
        return [red, green, blue];
      });
    },
  };
}
