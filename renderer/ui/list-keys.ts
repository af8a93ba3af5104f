import { clamp } from '@shared/base/geometry/rect';
import { arrowOf } from '../platform/keys';

/** The item that an arrow key, Home or End leads to, in a list that runs down or across. */
export function indexAfterKey(
  event: KeyboardEvent,
  index: number,
  count: number,
): number | undefined {
  if (event.altKey || event.ctrlKey || event.metaKey) return undefined;
  if (event.key === 'Home') return 0;
  if (event.key === 'End') return count - 1;
  const arrow = arrowOf(event);
  return arrow && clamp(index + arrow.x + arrow.y, 0, count - 1);
}

/** An attachment for a list's current item. It comes into view, and takes a focus that is in the list. */
export function followSelection(item: HTMLElement): void {
  // Scrolling at once would lay the page out in the middle of building it.
  requestAnimationFrame(() => item.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
  if (item.closest('ol, ul, [role=tablist]')?.matches(':focus-within')) item.focus();
}
