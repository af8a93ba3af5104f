import Pointer from '@lucide/svelte/icons/spline-pointer';
import type { Rect } from '@shared/base/geometry/rect';
import { allLayers, ancestorsOf } from '@shared/document/layer-tree';
import { maskOfLayer } from '@shared/editing/masks/held-mask';
import { pathOfLayer, pathsOfMask } from '@shared/editing/paths/held-path';
import { dragCurve, knotOf, neighbour, placesOf } from '@shared/editing/paths/path-edits';
import { subpathAround } from '@shared/editing/paths/path-picking';
import { boxAround } from '@shared/imaging/shapes/path';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { isDrag } from '../pointers';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import { drawnLayerAt } from '../transform/picking';
import PathOverlay from './PathOverlay.svelte';
import { choose, hitOn, pathsAtHand, pen, shownAs, shownPath, type ShownPath } from './pen.svelte';
import PenOptions from './PenOptions.svelte';
import { draggedBy, handleDrag, insertionDrag, knotDrag, knotsDrag } from './point-drags';
import { pathDrag, pathKey } from './point-drags';

/** Takes up the path that was clicked: another of the mask's, the selected layer's mask's, or another layer's. */
function pickPath(open: OpenDocument, { screen, position }: ToolPointer): boolean {
  const { document, layer, plan } = open;
  const mask = plan && maskOfLayer(layer, plan);
  const near = [...pathsAtHand(open), ...(mask ? pathsOfMask(mask, layer.id) : [])].find((held) =>
    hitOn(shownAs(open, held), screen),
  );
  if (near) {
    if (!pathsAtHand(open).some(({ key }) => key === near.key)) {
      open.select(layer.id);
      open.editingMask = true;
    }
    choose(near, []);
    return true;
  }
  const painted = drawnLayerAt(open, position);
  const picked = allLayers(document.layers).findLast((one) => {
    const isFree = [one, ...ancestorsOf(document, one.id)].every(
      ({ visible, locked }) => visible && !locked,
    );
    const held = isFree && pathOfLayer(one, plan);
    return held && (one === painted || hitOn(shownAs(open, held), screen));
  });
  if (!picked) return false;
  open.select(picked.id);
  open.editingMask = false;
  choose({ key: picked.id }, []);
  return true;
}

/** A drag chooses the knots in a box. A click chooses all of the subpath that it is in, or another path. */
function marqueeDrag(
  open: OpenDocument,
  shown: ShownPath | undefined,
  start: ToolPointer,
): ToolDrag {
  const kept = start.event.shiftKey ? (shown?.places ?? []) : [];
  const chooseIn = ({ onScreen, key }: ShownPath, box: Rect): void => {
    const within = placesOf(onScreen).filter((place) => {
      const { x = NaN, y = NaN } = knotOf(onScreen, place) ?? {};
      return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
    });
    choose({ key }, [...kept, ...within]);
  };
  return {
    move(pointer) {
      if (!pen.marquee && !isDrag(start, pointer)) return;
      pen.marquee = boxAround([start.screen, pointer.screen]);
      if (shown && pen.marquee) chooseIn(shown, pen.marquee);
    },
    end() {
      if (pen.marquee) return void (pen.marquee = undefined);
      const picked = pickPath(open, start);
      const now = shownPath(open);
      if (!now || (picked && now.key !== shown?.key)) return;
      const subpath = subpathAround(now.onScreen, start.screen);
      choose(now, [...kept, ...placesOf(now.path).filter((place) => place.subpath === subpath)]);
    },
    cancel: () => (pen.marquee = undefined),
  };
}

/** Whether the press is within a subpath that is chosen whole. */
function isOnChosen({ onScreen, places }: ShownPath, { screen }: ToolPointer): boolean {
  const subpath = places.length > 1 ? subpathAround(onScreen, screen) : -1;
  const chosen = new Set(
    places.flatMap((place) => (place.subpath === subpath ? [place.index] : [])),
  );
  return chosen.size === onScreen[subpath]?.knots.length;
}

export function pressOnPoints(open: OpenDocument, start: ToolPointer): ToolDrag {
  const shown = shownPath(open);
  const hit = shown && hitOn(shown, start.screen);
  if (!shown || !hit) {
    return shown && isOnChosen(shown, start)
      ? knotsDrag(open, shown, shown.places, start)
      : marqueeDrag(open, shown, start);
  }
  if (hit.kind === 'handle') return handleDrag(open, shown, hit, start);
  if (hit.kind === 'knot') return knotDrag(open, shown, hit, start);
  if (start.event.altKey) return insertionDrag(open, shown, hit, start);
  const { subpath, index } = hit;
  choose(shown, [{ subpath, index }, neighbour(shown.path, { subpath, index }, 1) ?? hit]);
  return pathDrag(open, shown, start, {
    label: 'Move Curve',
    dragged: (pointer) =>
      dragCurve(shown.path, hit, hit.t, draggedBy(open, shown, start.position, start, pointer)),
  });
}

export function cursorOnPoints(open: OpenDocument, pointer: ToolPointer | undefined): string {
  const shown = pointer && shownPath(open);
  return shown && hitOn(shown, pointer.screen) ? 'move' : 'default';
}

export const editPointsTool: Tool = {
  command: 'tool.editPoints',
  icon: Pointer,
  options: PenOptions,
  overlay: PathOverlay,
  chosen: () => (pen.focus &&= { ...pen.focus, drawing: undefined }),
  cursor: cursorOnPoints,
  hint: (open) =>
    pathsAtHand(open).length > 0
      ? 'Drag points, handles or curves. Alt breaks a handle, converts a point or adds one. Delete removes it.'
      : 'Click a path or a shape to edit its points.',
  press: pressOnPoints,
  key: pathKey,
};
