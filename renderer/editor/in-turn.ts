import { explainError } from '../ui/explain-error';
import { UserError } from '@shared/base/errors';
import type { DocumentPlan } from '@shared/planning/layers/plan-document';
import type { Planner } from '@shared/planning/planner';
import { SvelteMap } from 'svelte/reactivity';
import type { OpenDocument } from './open-document.svelte';
import { toasts } from '../ui/toasts.svelte';

const lastTurns = new SvelteMap<OpenDocument, Promise<void>>();

/** A tool's refusal is advice, so it goes away by itself. */
export function explain(error: unknown): void {
  if (error instanceof UserError) toasts.inform(explainError(error));
  else toasts.report(error);
}

/** Whether a tool is still reading the document's pixels. */
export function isWorking(open: OpenDocument): boolean {
  return lastTurns.has(open);
}

/** Ends when the tools' edits so far have been made. */
export function toolWorkOn(open: OpenDocument): Promise<void> | undefined {
  return lastTurns.get(open);
}

/**
 * Keeps the edits of tools in the order of the clicks, when some have to read pixels first.
 * `done` is called however the work ends.
 */
export function inTurn(
  open: OpenDocument,
  work: (plan: DocumentPlan, planner: Planner) => Promise<void> | void,
  done?: () => void,
): void {
  const run = async (): Promise<void> => {
    if (!open.planner) return;
    await work(await open.currentPlan(), open.planner);
  };
  const turn = (lastTurns.get(open) ?? Promise.resolve())
    .then(run)
    .catch(explain)
    .finally(() => {
      if (lastTurns.get(open) === turn) lastTurns.delete(open);
      done?.();
    });
  lastTurns.set(open, turn);
}

/** At once, unless earlier edits are still waiting. */
export function afterWaiting(open: OpenDocument, edit: () => void): void {
  if (isWorking(open)) return inTurn(open, edit);
  try {
    edit();
  } catch (error) {
    explain(error);
  }
}
