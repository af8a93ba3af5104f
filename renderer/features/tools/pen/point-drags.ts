import { landing } from '@shared/base/geometry/projecting';
import type { Point } from '@shared/base/geometry/rect';
import { minus, plus } from '@shared/base/geometry/vector';
import type { HeldPath } from '@shared/editing/paths/held-path';
import { convertKnot, knotOf, moveHandle, moveKnots } from '@shared/editing/paths/path-edits';
import { pullHandles, removeKnots, samePlace } from '@shared/editing/paths/path-edits';
import { insertKnot, neighbour, type KnotPlace } from '@shared/editing/paths/path-edits';
import type { HandlePlace } from '@shared/editing/paths/path-picking';
import { placesOf } from '@shared/editing/paths/path-edits';
import type { BezierPath } from '@shared/imaging/shapes/path';
import { freezeCanvas } from '@shared/document/layer-edits';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { arrowOf, isDeleteKey } from '../../../platform/keys';
import { alongEighths } from '../overlay/handles';
import { isDrag } from '../pointers';
import type { ToolDrag, ToolPointer } from '../tool';
import { choose, ownPoint, pen, shownPath, tidied, type ShownPath } from './pen.svelte';

/** What a gesture needs of a path, which may not be in the document yet. */
export type Target = Pick<HeldPath, 'key' | 'path' | 'toDocument' | 'changedTo'>;

interface PathGesture {
  readonly label: string;
  /** What the press itself does. */
  readonly pressed?: BezierPath;
  dragged(pointer: ToolPointer): BezierPath;
  /** The press ended where it began. */
  clicked?(): void;
}

/** A canvas that follows its only layer would move under the pointer. */
export function changing({ plan }: OpenDocument, target: Target, path: BezierPath): Change {
  return (document) => {
    const changed = target.changedTo(path)(document);
    return plan && document.layers.every(({ locked }) => !locked)
      ? freezeCanvas(changed, plan)
      : changed;
  };
}

/** One step of history, which Escape takes back. */
export function pathDrag(
  open: OpenDocument,
  target: Target,
  start: ToolPointer,
  { label, pressed, dragged, clicked }: PathGesture,
): Required<Pick<ToolDrag, 'move' | 'end' | 'cancel'>> {
  const show = (path: BezierPath): void => open.preview(label, changing(open, target, path));
  let moved = false;
  open.playback.pause();
  if (pressed) show(pressed);
  return {
    move(pointer) {
      moved ||= isDrag(start, pointer);
      if (moved) show(dragged(pointer));
    },
    end() {
      open.commit();
      if (!moved) clicked?.();
    },
    cancel: () => open.cancel(),
  };
}

/** Where the knot is in the document. */
export function positionOf({ path, toDocument }: Target, place: KnotPlace): Point {
  return landing(toDocument, knotOf(path, place) ?? { x: 0, y: 0 });
}

/** The pointer in the path's coordinates. Shift swings it about a knot to a multiple of 45°. */
export function swung(target: Target, place: KnotPlace, { position, event }: ToolPointer): Point {
  return ownPoint(
    target,
    event.shiftKey ? alongEighths(positionOf(target, place), position) : position,
  );
}

/** How far a drag takes the point at `from`, in the path's coordinates. */
export function draggedBy(
  open: OpenDocument,
  target: Target,
  from: Point,
  start: ToolPointer,
  { position, event }: ToolPointer,
): Point {
  const free = event.shiftKey ? alongEighths(start.position, position) : position;
  const by = tidied(open, minus(free, start.position));
  return minus(ownPoint(target, plus(from, by)), ownPoint(target, from));
}

export function handleDrag(
  open: OpenDocument,
  shown: ShownPath,
  place: HandlePlace,
  start: ToolPointer,
): ToolDrag {
  const { path } = shown;
  return pathDrag(open, shown, start, {
    label: 'Move Handle',
    dragged: (pointer) =>
      moveHandle(path, place, place.side, swung(shown, place, pointer), pointer.event.altKey),
    clicked() {
      if (!start.event.altKey) return;
      open.edit(
        'Remove Handle',
        changing(open, shown, moveHandle(path, place, place.side, undefined, true)),
      );
    },
  });
}

export function knotsDrag(
  open: OpenDocument,
  shown: ShownPath,
  places: readonly KnotPlace[],
  start: ToolPointer,
  clicked: () => void = () => undefined,
): ToolDrag {
  choose(shown, places, shown.tip?.subpath);
  return pathDrag(open, shown, start, {
    label: places.length > 1 ? 'Move Points' : 'Move Point',
    dragged: (pointer) =>
      moveKnots(shown.path, places, draggedBy(open, shown, start.position, start, pointer)),
    clicked,
  });
}

/** Alt converts the knot, and Shift adds it to the chosen ones or takes it out. */
export function knotDrag(
  open: OpenDocument,
  shown: ShownPath,
  { subpath, index }: KnotPlace,
  start: ToolPointer,
  clicked?: () => void,
): ToolDrag {
  const [place, { path }] = [{ subpath, index }, shown];
  if (start.event.altKey) {
    choose(shown, [place], shown.tip?.subpath);
    return pathDrag(open, shown, start, {
      label: 'Convert Point',
      dragged: (pointer) => pullHandles(path, place, swung(shown, place, pointer)),
      clicked: () => open.edit('Convert Point', changing(open, shown, convertKnot(path, place))),
    });
  }
  const others = shown.places.filter((other) => !samePlace(other, place));
  const wasChosen = others.length < shown.places.length;
  const { shiftKey } = start.event;
  return knotsDrag(open, shown, wasChosen || shiftKey ? [...others, place] : [place], start, () => {
    if (wasChosen) choose(shown, shiftKey ? others : [place], shown.tip?.subpath);
    if (!shiftKey) clicked?.();
  });
}

export function insertionDrag(
  open: OpenDocument,
  shown: ShownPath,
  hit: KnotPlace & { readonly t: number },
  start: ToolPointer,
): ToolDrag {
  const pressed = insertKnot(shown.path, hit, hit.t);
  const place = { subpath: hit.subpath, index: hit.index + 1 };
  choose(shown, [place]);
  return pathDrag(open, shown, start, {
    label: 'Add Point',
    pressed,
    dragged: (pointer) =>
      moveKnots(pressed, [place], draggedBy(open, shown, start.position, start, pointer)),
  });
}

/** For the keyboard: the knot after the chosen one, or the one before. */
function chooseNext(shown: ShownPath, step: 1 | -1): void {
  const all = placesOf(shown.path);
  const last = shown.places.at(-1);
  const index = last ? all.findIndex((place) => samePlace(place, last)) + step : 0;
  choose(shown, [all.at(index % all.length) ?? []].flat());
}

export function pathKey(open: OpenDocument, event: KeyboardEvent): boolean {
  const shown = shownPath(open);
  if (!shown) return false;
  const { path, places, tip } = shown;
  const [first] = places;
  const arrow = arrowOf(event);
  if (arrow && event.altKey) chooseNext(shown, arrow.x + arrow.y > 0 ? 1 : -1);
  else if (!first) return false;
  else if (event.key === 'Enter' || event.key === 'Escape') choose(shown, []);
  else if (arrow) {
    const from = positionOf(shown, first);
    const by = minus(ownPoint(shown, plus(from, arrow)), ownPoint(shown, from));
    open.edit('Move Point', changing(open, shown, moveKnots(path, places, by)));
  } else if (isDeleteKey(event)) {
    const rest = removeKnots(path, places);
    // The one before is chosen, so that another press cannot clear the picture instead.
    const before = places.length === 1 && neighbour(path, first, -1);
    const remains = rest.length === path.length;
    const last = (rest[first.subpath]?.knots.length ?? 0) - 1;
    open.edit(places.length > 1 ? 'Delete Points' : 'Delete Point', changing(open, shown, rest));
    if (!remains) pen.focus = undefined;
    else
      choose(shown, [{ ...first, index: Math.min(before ? before.index : 0, last) }], tip?.subpath);
  } else return false;
  return true;
}
