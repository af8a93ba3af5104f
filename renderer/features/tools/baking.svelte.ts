import { GpuError, messageOf, UserError } from '@shared/base/errors';
import { bakeStroke, findUnbaked, type Unbaked } from '@shared/editing/paint/baking';
import { untrack } from 'svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { storeTiles } from '../../platform/store-tiles';
import { toasts } from '../../ui/toasts.svelte';

const GESTURE_POLL_MILLISECONDS = 20;

const underway = new WeakSet<OpenDocument>();

function nextUnbaked({ history }: OpenDocument): Unbaked | undefined {
  for (const { document } of history.entries) {
    const unbaked = findUnbaked(document);
    if (unbaked) return unbaked;
  }
  return undefined;
}

/** The stroke under the pointer needs the GPU more than those before it do. */
async function afterGesture(open: OpenDocument): Promise<void> {
  while (open.history.draft && open.planner) {
    await new Promise((resolve) => setTimeout(resolve, GESTURE_POLL_MILLISECONDS));
  }
}

/** A stroke that cannot be baked now stays in the document as it is, and is tried again later. */
async function bakeAll(open: OpenDocument): Promise<void> {
  if (underway.has(open)) return;
  underway.add(open);
  const giveWay = (): Promise<void> => afterGesture(open);
  for (let unbaked = nextUnbaked(open); unbaked && open.planner; unbaked = nextUnbaked(open)) {
    const { planner } = open;
    try {
      const swap = await bakeStroke(planner, storeTiles, unbaked, { moment: open.moment, giveWay });
      await giveWay();
      open.amend(swap);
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
