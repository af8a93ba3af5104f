import type { OpenDocument } from '../../editor/open-document.svelte';
import type { ToolPointer } from './tool';

/** Every position that the device reported since the last event, which comes once a frame. */
export function pointersOf({ view }: OpenDocument, pointer: ToolPointer): ToolPointer[] {
  const { screen, event: last } = pointer;
  const events = last.getCoalescedEvents();
  if (events.length === 0) return [pointer];
  return events.map((event) => {
    const at = {
      x: screen.x + event.clientX - last.clientX,
      y: screen.y + event.clientY - last.clientY,
    };
    return { screen: at, position: view.toDocument(at), event };
  });
}

/** In CSS pixels. */
const CLICK_DISTANCE = 3;

/** Whether the pointer is further from the press than a click would take it. */
export function isDrag(start: ToolPointer, { screen }: ToolPointer): boolean {
  return Math.hypot(screen.x - start.screen.x, screen.y - start.screen.y) >= CLICK_DISTANCE;
}

const DOUBLE_CLICK_MS = 500;

let lastPress: { pointer: ToolPointer; count: number } | undefined;

/** 2 for a double click. Pointer events do not say. */
export function countPress(pointer: ToolPointer): number {
  const last = lastPress;
  const repeats =
    last &&
    !isDrag(last.pointer, pointer) &&
    pointer.event.timeStamp - last.pointer.event.timeStamp < DOUBLE_CLICK_MS;
  lastPress = { pointer, count: repeats ? last.count + 1 : 1 };
  return lastPress.count;
}
