import Bucket from '@lucide/svelte/icons/paint-bucket';
import type { Rgba } from '@shared/pixels/color/css-color';
import type { Point } from '@shared/base/geometry/rect';
import { EVERYTHING, withPart } from '@shared/document/marks/mask';
import type { Stroke } from '@shared/document/marks/paint';
import { createStroke } from '@shared/editing/paint/surface';
import { colors } from '../color/colors.svelte';
import { inTurn, isWorking } from '../../../editor/in-turn';
import { alongEighths } from '../overlay/handles';
import { isDrag } from '../pointers';
import type { Tool, ToolPointer } from '../tool';
import BucketOptions from './BucketOptions.svelte';
import { pickingDrag } from './eyedropper-tool';
import GradientIcon from './GradientIcon.svelte';
import GradientLine from './GradientLine.svelte';
import GradientOptions from './GradientOptions.svelte';
import { fills, marks } from './settings.svelte';
import { currentSurface, finishStroke, foregroundInk, inkColor, onMaskHint } from './stroking';
import { previewStroke, recordStroke } from './stroking';

export const bucketTool: Tool = {
  command: 'tool.bucket',
  icon: Bucket,
  options: BucketOptions,
  cursor: (open) => (isWorking(open) ? 'progress' : 'crosshair'),
  hint: (open) => onMaskHint(open, 'Click to fill an area of one colour.'),
  press(open, start) {
    if (start.event.altKey) return pickingDrag(open, start);
    const surface = currentSurface(open);
    if (!surface) return undefined;
    const settings = { ink: foregroundInk(open, surface), opacity: fills.bucketOpacity / 100 };
    const find = fills.area.finder(surface.layerId, start.position);
    inTurn(open, async (plan, planner) => {
      const { selection = EVERYTHING } = open.document;
      const limit = withPart(selection, { ...(await find(plan, planner)), mode: 'intersect' });
      const stroke = createStroke(surface, { ...settings, limit });
      if (stroke) recordStroke(open, 'Bucket', surface, stroke);
    });
    return undefined;
  },
};

/** With Shift, along the nearest eighth of a turn. */
function endOf(from: Point, { position, event }: ToolPointer): Point {
  return event.shiftKey ? alongEighths(from, position) : position;
}

export const gradientTool: Tool = {
  command: 'tool.gradient',
  icon: GradientIcon,
  options: GradientOptions,
  overlay: GradientLine,
  cursor: () => 'crosshair',
  hint: (open) => onMaskHint(open, 'Drag from start to end. Shift keeps to 45°.'),
  press(open, start) {
    if (start.event.altKey) return pickingDrag(open, start);
    const surface = currentSurface(open);
    if (!surface) return undefined;
    const first = inkColor(open, surface);
    const last: Rgba =
      fills.ending === 'background' ? inkColor(open, surface, colors.background) : [0, 0, 0, 0];
    const from = start.position;
    const ink = {
      kind: 'gradient',
      shape: fills.shape,
      from,
      to: from,
      colors: [first, last],
    } as const;
    const begun = createStroke(surface, {
      ink,
      opacity: fills.gradientOpacity / 100,
      limit: open.document.selection,
    });
    if (!begun) return undefined;
    const strokeTo = (to: Point): Stroke => ({ ...begun, ink: { ...ink, to } });
    const cancel = (): void => {
      marks.gradientLine = undefined;
      open.cancel();
    };
    return {
      move(pointer) {
        const to = endOf(from, pointer);
        marks.gradientLine = [from, to];
        if (isDrag(start, pointer)) previewStroke(open, 'Gradient', surface, strokeTo(to));
      },
      end(pointer) {
        marks.gradientLine = undefined;
        if (isDrag(start, pointer))
          finishStroke(open, 'Gradient', surface, strokeTo(endOf(from, pointer)));
        else cancel();
      },
      cancel,
    };
  },
};
