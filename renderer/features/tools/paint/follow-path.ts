import type { Point } from '@shared/base/geometry/rect';
import type { Path, PathPoint } from '@shared/document/marks/paint';
import { MAX_POINTS } from '@shared/document/marks/coordinates';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { pointersOf } from '../pointers';
import type { ToolDrag, ToolPointer } from '../tool';
import type { BrushSettings } from './settings.svelte';

/** Points closer than these add cost and nothing that shows. */
const SPACING_ON_SCREEN = 2;
const SPACING_IN_RADII = 1 / 6;

interface PathListener {
  update(path: Path): void;
  finish(path: Path): void;
  cancel(): void;
}

const lastEnds = new WeakMap<OpenDocument, Point>();

function pathPoint({ position, event }: ToolPointer, { size, pressure }: BrushSettings): PathPoint {
  const force = (use: 'size' | 'opacity'): number =>
    event.pointerType === 'pen' && (pressure === use || pressure === 'both') ? event.pressure : 1;
  return [position.x, position.y, (size / 2) * force('size'), force('opacity')];
}

/** Shift at the press joins the stroke to the last one. Held while dragging, it keeps a straight line. */
export function followPath(
  open: OpenDocument,
  start: ToolPointer,
  brush: BrushSettings,
  listener: PathListener,
): ToolDrag {
  const first = pathPoint(start, brush);
  const joined = start.event.shiftKey ? lastEnds.get(open) : undefined;
  const points: PathPoint[] = joined ? [[joined.x, joined.y, first[2], first[3]], first] : [first];
  const hardness = brush.hardness / 100;
  let tip = first;
  const path = (): Path => ({
    hardness,
    points: tip === points.at(-1) ? [...points] : [...points, tip],
  });

  const add = (pointer: ToolPointer): void => {
    tip = pathPoint(pointer, brush);
    const [x, y, radius, strength] = points.at(-1) ?? first;
    const spacing = Math.max(SPACING_ON_SCREEN / open.view.scale, radius * SPACING_IN_RADII);
    const differs =
      Math.hypot(tip[0] - x, tip[1] - y, tip[2] - radius) >= spacing || tip[3] - strength > 0.1;
    if (differs && !pointer.event.shiftKey && points.length < MAX_POINTS - 1) points.push(tip);
  };

  listener.update(path());
  return {
    move(pointer) {
      pointersOf(open, pointer).forEach(add);
      listener.update(path());
    },
    end() {
      lastEnds.set(open, { x: tip[0], y: tip[1] });
      listener.finish(path());
    },
    cancel: () => listener.cancel(),
  };
}
