import { GpuError, messageOf, UserError } from '@shared/base/errors';
import type { Document } from '@shared/document/document';
import { Baker, hasUnbaked } from '@shared/editing/paint/baking';
import type { Planner } from '@shared/planning/planner';
import { untrack } from 'svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { storeTiles } from '../../platform/store-tiles';
import { toasts } from '../../ui/toasts.svelte';

const GESTURE_POLL_MILLISECONDS = 20;

const underway = new WeakSet<OpenDocument>();

function unbakedSteps({ history }: OpenDocument): Document[] {
  return history.entries.map(({ document }) => document).filter(hasUnbaked);
}

/** The stroke under the pointer needs the GPU more than those before it do. */
async function afterGesture(open: OpenDocument): Promise<void> {
  while (open.history.draft && open.planner) {
    await new Promise((resolve) => setTimeout(resolve, GESTURE_POLL_MILLISECONDS));
  }
}

/** What was baked before a failure is kept. */
async function bakeHistory(open: OpenDocument, planner: Planner): Promise<void> {
  const giveWay = async (): Promise<void> => {
    await afterGesture(open);
    open.whileOpen.throwIfAborted();
  };
  const baker = new Baker(planner, storeTiles, { moment: open.moment, giveWay });
  try {
    for (const document of unbakedSteps(open)) await baker.bake(document);
  } finally {
    await afterGesture(open);
    open.amend(baker.swap);
  }
}

/** A stroke that cannot be baked now stays in the document as it is, and is tried again later. */
async function bakeAll(open: OpenDocument): Promise<void> {
  if (underway.has(open)) return;
  underway.add(open);
  while (open.planner && unbakedSteps(open).length > 0) {
    const { planner } = open;
    try {
      await bakeHistory(open, planner);
    } catch (error) {
      if (open.planner !== planner) continue;
      if (!(error instanceof GpuError)) {
        toasts.report(
          new UserError('cannot-apply', `Painting is kept, but may grow slow. ${messageOf(error)}`),
        );
      }
      break;
    }
  }
  underway.delete(open);
}

/** Turns finished strokes into stored tiles in the background, in every step of the history. */
export function connectBaking(workspace: Workspace): void {
  $effect.root(() => {
    $effect(() => {
      for (const open of workspace.documents) {
        const { history, planner } = open;
        if (planner && !history.draft) untrack(() => void bakeAll(open));
      }
    });
  });
}
