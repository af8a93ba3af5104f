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
