import PenIcon from '@lucide/svelte/icons/pen-tool';
import { IDENTITY } from '@shared/base/geometry/affine';
import type { Point } from '@shared/base/geometry/rect';
import { between } from '@shared/base/geometry/vector';
import { unusedName } from '@shared/base/strings/unused-name';
import { layerDefaults } from '@shared/document/create';
import { addLayer } from '@shared/document/layer-edits';
import { allLayers } from '@shared/document/layer-tree';
import {
  appendKnot,
  beginSubpath,
  changeSubpath,
  endingAt,
} from '@shared/editing/paths/path-edits';
import { isLooseEnd, joinSubpaths, knotOf, moveHandle } from '@shared/editing/paths/path-edits';
import { pullHandles, samePlace, type KnotPlace } from '@shared/editing/paths/path-edits';
import type { BezierPath, PathOperation } from '@shared/imaging/shapes/path';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { alongEighths } from '../overlay/handles';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import { cursorOnPoints, pressOnPoints } from './edit-points-tool';
import PathOverlay from './PathOverlay.svelte';
import {
  choose,
  hitOn,
  ownPoint,
  pathStyle,
  pen,
  shownPath,
  tidied,
  type ShownPath,
} from './pen.svelte';
import PenOptions from './PenOptions.svelte';
import { changing, handleDrag, insertionDrag, knotDrag, pathDrag, pathKey } from './point-drags';
import { positionOf, swung, type Target } from './point-drags';

const UNPAINTED = { fill: 'transparent', stroke: 'transparent' };

/** Ctrl lends the pen the Edit Points tool. */
function editsPoints({ event }: ToolPointer): boolean {
  return event.ctrlKey || event.metaKey;
}

/** Shift adds and Alt subtracts, as in a selection. */
function operationOf({ shiftKey, altKey }: PointerEvent): PathOperation | 'layer' {
  if (altKey) return shiftKey ? 'intersect' : 'subtract';
  return shiftKey ? 'add' : pen.operation;
}

/** A drag pulls handles out of the new knot. From the moment that Alt is held, only the one ahead follows. */
function placingDrag(
  open: OpenDocument,
  target: Target,
  label: string,
  pressed: BezierPath,
  subpath: number,
  start: ToolPointer,
): ReturnType<typeof pathDrag> {
  const place = { subpath, index: (pressed[subpath]?.knots.length ?? 0) - 1 };
  const placed = { ...target, path: pressed };
  let path = pressed;
  choose(target, [place], subpath);
  return pathDrag(open, target, start, {
    label,
    pressed,
    dragged(pointer) {
      const to = swung(placed, place, pointer);
      const breaks = pointer.event.altKey && place.index > 0;
      return (path = breaks
        ? moveHandle(path, place, 'after', to, true)
        : pullHandles(path, place, to));
    },
  });
}

function beginLayer(open: OpenDocument, at: Point, start: ToolPointer): ToolDrag | undefined {
  const { plan, layer: below } = open;
  if (!plan) return undefined;
  const layer = {
    ...layerDefaults(unusedName('Path', allLayers(open.document.layers))),
    ...pathStyle.forNewLayer(open),
    ...(pen.makes === 'outline' && UNPAINTED),
    kind: 'path',
  } as const;
  const target: Target = {
    key: layer.id,
    path: [],
    toDocument: IDENTITY,
    changedTo: (path) => (document) => addLayer(document, { ...layer, path }, plan, below.id),
  };
  const drag = placingDrag(open, target, 'Add Path', beginSubpath([], at, 'add'), 0, start);
  open.select(layer.id);
  return {
    ...drag,
    cancel() {
      drag.cancel();
      open.select(below.id);
    },
  };
}

function begin(
  open: OpenDocument,
  shown: ShownPath | undefined,
  start: ToolPointer,
): ToolDrag | undefined {
  const [operation, at] = [operationOf(start.event), tidied(open, start.position)];
  if (!shown || (operation === 'layer' && shown.of !== 'mask')) return beginLayer(open, at, start);
  const pressed = beginSubpath(
    shown.path,
    ownPoint(shown, at),
    operation === 'layer' ? 'add' : operation,
  );
  return placingDrag(open, shown, 'Add Outline', pressed, shown.path.length, start);
}

/** A drag shapes the closing curve. With Alt it leaves the first curve as it is. */
function closingDrag(
  open: OpenDocument,
  shown: ShownPath,
  first: KnotPlace,
  start: ToolPointer,
): ToolDrag {
  const pressed = changeSubpath(shown.path, first.subpath, () => ({ closed: true }));
  // It still counts as being drawn, so that an undo goes on from its last knot.
  choose(shown, [first], first.subpath);
  return pathDrag(open, shown, start, {
    label: 'Close Path',
    pressed,
    dragged(pointer) {
      const to = swung(shown, first, pointer);
      if (!pointer.event.altKey) return pullHandles(pressed, first, to);
      return moveHandle(
        pressed,
        first,
        'before',
        between(knotOf(pressed, first) ?? to, to, -1),
        true,
      );
    },
  });
}

/** A drag aims the next curve. A click makes the knot a corner or, if it is one, ends the path. */
function tipDrag(
  open: OpenDocument,
  shown: ShownPath,
  tip: KnotPlace,
  start: ToolPointer,
): ToolDrag {
  const aimed = (to?: Point): BezierPath => moveHandle(shown.path, tip, 'after', to, true);
  return pathDrag(open, shown, start, {
    label: 'Move Handle',
    dragged: (pointer) => aimed(swung(shown, tip, pointer)),
    clicked: () =>
      knotOf(shown.path, tip)?.after
        ? open.edit('Convert Point', changing(open, shown, aimed()))
        : choose(shown, []),
  });
}

function drawOn(
  open: OpenDocument,
  shown: ShownPath,
  tip: KnotPlace,
  start: ToolPointer,
): ToolDrag | undefined {
  const { path } = shown;
  const { position, event } = start;
  const hit = hitOn({ ...shown, handles: event.altKey ? shown.handles : [] }, start.screen);
  if (hit?.kind === 'handle') return handleDrag(open, shown, hit, start);
  if (hit?.kind === 'knot') {
    if (samePlace(hit, tip)) return tipDrag(open, shown, tip, start);
    const first = { subpath: tip.subpath, index: 0 };
    if (samePlace(hit, first)) return closingDrag(open, shown, first, start);
    if (event.altKey) return knotDrag(open, shown, hit, start);
    if (isLooseEnd(path, hit)) {
      open.edit('Join Paths', changing(open, shown, joinSubpaths(path, tip.subpath, hit)));
      return void choose(shown, []);
    }
  }
  const at = tidied(
    open,
    event.shiftKey ? alongEighths(positionOf(shown, tip), position) : position,
  );
  const pressed = appendKnot(path, tip.subpath, ownPoint(shown, at));
  return placingDrag(open, shown, 'Add Point', pressed, tip.subpath, start);
}

function continueFrom(open: OpenDocument, shown: ShownPath, end: KnotPlace): void {
  if (!isLooseEnd(shown.path, end)) return;
  const path = endingAt(shown.path, end);
  if (path !== shown.path) open.edit('Continue Path', changing(open, shown, path));
  choose(shown, [], end.subpath);
}

export const penTool: Tool = {
  command: 'tool.pen',
  icon: PenIcon,
  options: PenOptions,
  overlay: PathOverlay,
  key: pathKey,
  hint: (open) =>
    pen.focus && shownPath(open)?.tip
      ? 'Click the first point to close the path, or press Enter to leave it open. Alt breaks a handle.'
      : 'Click for corners, and drag for curves. Begin with Shift to add to the path, or Alt to cut a hole.',

  cursor(open, pointer) {
    if (pointer && editsPoints(pointer)) return cursorOnPoints(open, pointer);
    const shown = pointer && shownPath(open);
    const hit = shown && shown.of !== 'shape' && hitOn(shown, pointer.screen);
    if (!hit) return 'crosshair';
    if (hit.kind === 'knot' && isLooseEnd(shown.path, hit)) return 'pointer';
    if (shown.tip) return 'crosshair';
    return hit.kind === 'curve' ? 'copy' : 'move';
  },

  press(open, start) {
    if (editsPoints(start)) return pressOnPoints(open, start);
    const shown = shownPath(open);
    if (shown?.tip) return drawOn(open, shown, shown.tip, start);
    // A path may well begin on the edge of a shape, which must then stay one.
    const hit = shown && shown.of !== 'shape' && hitOn(shown, start.screen);
    if (!hit) return begin(open, shown, start);
    if (hit.kind === 'handle') return handleDrag(open, shown, hit, start);
    if (hit.kind === 'curve') return insertionDrag(open, shown, hit, start);
    return knotDrag(open, shown, hit, start, () => continueFrom(open, shown, hit));
  },
};
