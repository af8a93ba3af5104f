import { isUnseenIn, onlyLayerSeenIn, type Scene } from '@shared/editing/seen-in-selection';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { toasts } from '../../ui/toasts.svelte';

/** Undefined while the document cannot be shown. */
export async function sceneOf(open: OpenDocument): Promise<Scene | undefined> {
  const plan = await open.currentPlan().catch(() => undefined);
  return plan && open.planner && { plan, planner: open.planner, moment: open.moment };
}

/** Whether the selection shows something, but nothing of the selected layer. */
export async function selectionMissesLayer(open: OpenDocument): Promise<boolean> {
  const scene = await sceneOf(open);
  const { selection } = open.document;
  return !!scene && !!selection && !open.editingMask && isUnseenIn(scene, open.layer, selection);
}

/** Before pixels are removed: moves to the layer that has them. False if no one layer does. */
export async function selectLayerSeen(open: OpenDocument): Promise<boolean> {
  const { layer, document } = open;
  if (!(await selectionMissesLayer(open))) return true;
  const scene = await sceneOf(open);
  const seen = scene && document.selection && (await onlyLayerSeenIn(scene, document.selection));
  const reason = `Nothing of “${layer.name}” shows in the selection`;
  if (seen) open.select(seen.id);
  toasts.inform(
    seen ? `${reason}, so “${seen.name}” was used.` : `${reason}. Choose the layer to change.`,
  );
  return !!seen;
}
