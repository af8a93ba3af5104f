import { bearing } from '@shared/base/geometry/angle';
import type { ShapeLayer } from '@shared/document/kinds/shape';
import { handlesOf, type Layer } from '@shared/document/layer';
import { freezeCanvas } from '@shared/document/layer-edits';
import { transformLayer } from '@shared/document/layer-geometry';
import { bundled, withLayers } from '@shared/document/several-layers';
import { sameData } from '@shared/base/same-data';
import { boxOf, moveLayerBy, stretchLayer, toBox } from '@shared/editing/transforming';
import { outlineOf, withOriginAt, type LayerBox } from '@shared/editing/transforming';
import { applyAffine, rotation } from '@shared/base/geometry/affine';
import { translate, wholePoint, type Point } from '@shared/base/geometry/rect';
import { around, CENTRE, pointIn, stretchTo } from '@shared/base/geometry/stretch';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { arrowOf } from '../../../platform/keys';
import { isDrag } from '../pointers';
import type { ToolDrag, ToolPointer } from '../tool';
import { alongEighths, type HandleDrag } from '../overlay/handles';
import { snapper } from './snapper.svelte';

const ANGLE_STEP = 15;

export function selectedBox({ layers, plan }: OpenDocument): LayerBox | undefined {
  return plan && boxOf(bundled(layers), plan);
}

/** Puts `next`, which may be a bundle, in its place. The canvas stays as it is. */
export function replacing({ plan }: OpenDocument, next: Layer): Change {
  return (document) => {
    const changed = withLayers(document, next);
    if (!plan || sameData(changed, document)) return document;
    // A change of canvas would get a locked layer's change past its lock.
    return next.locked ? changed : freezeCanvas(changed, plan);
  };
}

export function nudgeLayer(open: OpenDocument, event: KeyboardEvent): boolean {
  const arrow = arrowOf(event);
  if (arrow) open.edit('Move Layer', replacing(open, moveLayerBy(bundled(open.layers), arrow)));
  return arrow !== undefined;
}

function dragging(
  open: OpenDocument,
  label: string,
  layerAt: (position: Point, event: PointerEvent) => Layer,
): Required<HandleDrag> {
  open.playback.pause();
  return {
    move: (position, event) => open.preview(label, replacing(open, layerAt(position, event))),
    end() {
      snapper.release();
      open.commit();
    },
    cancel() {
      snapper.release();
      open.cancel();
    },
  };
}

/** Shift keeps it to one axis. */
export function distanceDragged(start: Point, position: Point, { shiftKey }: PointerEvent): Point {
  const [x, y] = [position.x - start.x, position.y - start.y];
  if (!shiftKey) return { x, y };
  return Math.abs(x) < Math.abs(y) ? { x: 0, y } : { x, y: 0 };
}

export function moveDrag(open: OpenDocument, start: ToolPointer): ToolDrag {
  const [layer, { plan }] = [bundled(open.layers), open];
  const placed = plan && outlineOf(layer, plan);
  const drag = dragging(open, 'Move Layer', (position, event) => {
    const { x, y } = distanceDragged(start.position, position, event);
    const shift = placed ? snapper.shift(open, translate(placed, x, y), event) : { x: 0, y: 0 };
    const held = (distance: number): boolean => event.shiftKey && distance === 0;
    return moveLayerBy(layer, { x: held(x) ? 0 : x + shift.x, y: held(y) ? 0 : y + shift.y });
  });
  let moved = false;
  return {
    ...drag,
    move(pointer) {
      // A click that only selects must not snap.
      moved ||= isDrag(start, pointer);
      if (moved) drag.move(pointer.position, pointer.event);
    },
  };
}

/** A corner keeps the proportions unless the layer stretches freely, and Shift does the opposite. */
export function stretchDrag(open: OpenDocument, box: LayerBox, place: Point): HandleDrag {
  const usually = place.x !== 0.5 && place.y !== 0.5 && !handlesOf(box.layer).stretchesFreely;
  return dragging(open, 'Scale Layer', (position, event) => {
    const rules = { proportional: usually !== event.shiftKey, fromCentre: event.altKey };
    const target = toBox(box, snapper.point(open, position, event));
    return stretchLayer(box, stretchTo(box.bounds, place, target, rules));
  });
}

export function middleOf({ bounds, matrix }: LayerBox): Point {
  return applyAffine(matrix, pointIn(bounds, CENTRE));
}

export function angleOf({ layer }: LayerBox): number {
  return layer.kind === 'group' ? 0 : (layer.transform?.angle ?? 0);
}

export function turnedTo(box: LayerBox, degrees: number): Layer {
  return transformLayer(box.layer, around(middleOf(box), rotation(degrees - angleOf(box))));
}

export function turnDrag(open: OpenDocument, box: LayerBox, start: Point): HandleDrag {
  const middle = middleOf(box);
  return dragging(open, 'Rotate Layer', (position, { shiftKey }) => {
    const angle = angleOf(box) + bearing(middle, position) - bearing(middle, start);
    const step = shiftKey ? ANGLE_STEP : 0.1;
    return turnedTo(box, Math.round(angle / step) * step);
  });
}

/** Moves one end of a line or an arrow. */
export function endDrag(
  open: OpenDocument,
  box: LayerBox,
  line: ShapeLayer,
  end: 'start' | 'end',
): HandleDrag {
  const { extent } = line;
  return dragging(open, 'Move End', (position, event) => {
    const free = toBox(box, snapper.point(open, position, event));
    const other = end === 'end' ? { x: 0, y: 0 } : extent;
    const at = wholePoint(event.shiftKey ? alongEighths(other, free) : free);
    if (end === 'end') return { ...line, extent: at };
    return withOriginAt({ ...line, extent: { x: extent.x - at.x, y: extent.y - at.y } }, at);
  });
}
