import type { Point } from '@shared/base/geometry/rect';
import type { OpenDocument } from './open-document.svelte';
import { mappingAfter } from './step-mapping';

/** Lets a control ask for one click on the picture, whichever tool is chosen. */
class PointPicker {
  /** Set while a click is awaited. It takes a position in the document, or undefined to give up. */
  answer = $state.raw<(position: Point | undefined) => void>();

  ask(signal: AbortSignal): Promise<Point | undefined> {
    this.answer?.(undefined);
    return new Promise((resolve) => {
      const answer = (position: Point | undefined): void => {
        if (this.answer === answer) this.answer = undefined;
        resolve(position);
      };
      this.answer = answer;
      signal.addEventListener('abort', () => answer(undefined), { once: true });
    });
  }
}

export const pointPicker = new PointPicker();

/** Waits for a click, and gives the position under it in the selected step's result. */
export async function pickPosition(
  open: OpenDocument,
  signal: AbortSignal,
): Promise<Point | undefined> {
  const clicked = await pointPicker.ask(signal);
  const { step } = open;
  const planned = step && open.plan?.steps.get(step.id);
  if (!clicked || !planned) return undefined;
  const position = mappingAfter(open, step)?.backward(clicked);
  return position && { x: position.x - planned.output.x, y: position.y - planned.output.y };
}
