import type { Point } from '@shared/base/geometry/rect';

const ARROWS: Readonly<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Where an arrow key points: one unit, or ten with Shift. */
export function arrowOf({ key, shiftKey }: KeyboardEvent): Point | undefined {
  const arrow = ARROWS[key];
  return arrow && shiftKey ? { x: arrow.x * 10, y: arrow.y * 10 } : arrow;
}

/** With Alt, these keys fill the selection instead. */
export function isDeleteKey({ key, altKey }: KeyboardEvent): boolean {
  return !altKey && (key === 'Delete' || key === 'Backspace');
}

/** Whether keys pressed in this element are text, and so not shortcuts. */
export function takesText(target: EventTarget | null): boolean {
  if (!(target instanceof HTMLElement)) return false;
  if (target.shadowRoot) return takesText(target.shadowRoot.activeElement);
  return (
    target.isContentEditable ||
    target.matches('textarea, input:not([type=checkbox], [type=radio], [type=color])')
  );
}

/** Makes the field that has the focus hand over its half-typed value, as Enter would. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (field instanceof HTMLInputElement && takesText(field)) {
    field.dispatchEvent(new Event('change', { bubbles: true }));
  }
}
