import { UserError } from '@shared/errors';
import type { Point } from '@shared/geometry/rect';
import { mappingThrough, type PointMapping } from '@shared/planning/point-mapping';
import type { OpenDocument } from '../../editor/open-document.svelte';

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

/** From the selected step's result to the document, if the steps after it can be followed. */
export function mappingAfterStep({ layer, step, plan }: OpenDocument): PointMapping | undefined {
  const later = layer.steps.slice(layer.steps.findIndex(({ id }) => id === step?.id) + 1);
  return (
    plan &&
    mappingThrough(
      later.filter(({ enabled }) => enabled),
      plan.steps,
    )
  );
}

/** Waits for a click, and gives the position under it in the selected step's result. */
export async function pickPosition(
  open: OpenDocument,
  signal: AbortSignal,
): Promise<Point | undefined> {
  const clicked = await pointPicker.ask(signal);
  const planned = open.step && open.plan?.steps.get(open.step.id);
  if (!clicked || !planned) return undefined;
  const position = mappingAfterStep(open)?.backward(clicked);
  if (!position)
    throw new UserError('A later operation reshapes the picture. Switch that off to pick from it.');
  return { x: position.x - planned.output.x, y: position.y - planned.output.y };
}
