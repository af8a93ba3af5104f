import { allLayers } from '@shared/document/layer-tree';
import { applyMerge, documentOfMerge, flattening } from '@shared/editing/merging';
import { mergedBounds, type Merge } from '@shared/editing/merging';
import { UserError } from '@shared/base/errors';
import { translate, type Rect } from '@shared/base/geometry/rect';
import { checkSize } from '@shared/imaging/plans/plan';
import { activities } from '../../editor/activities.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';

/** Renders in the worker, so editing goes on meanwhile. By default it keeps all that is off the canvas. */
export async function mergeLayers(
  open: OpenDocument,
  label: string,
  merge: Merge | undefined,
  within?: Rect,
): Promise<void> {
  if (!merge) return;
  const { document: begun } = open;
  const refuseIfChanged = (): void => {
    if (open.hasKept(begun, merge.replaced)) return;
    throw new UserError(
      'cannot-apply',
      'The layers changed while they were being merged, so they were left apart.',
    );
  };
  const plan = await open.currentPlan();
  // Otherwise the plan is of a later document, which may not have these layers at all.
  refuseIfChanged();
  const bounds = within ?? mergedBounds(merge, plan.layers);
  checkSize(bounds, 'The merged layer');
  const shown = documentOfMerge(begun, merge, bounds);
  const source = await activities.run('Merging layers', 'reading', (controls) =>
    host.request('layers.bake', shown, controls),
  );
  refuseIfChanged();
  open.edit(label, (document) => applyMerge(document, merge, source, bounds));
  if (merge.kept.id) open.select(merge.kept.id);
}

export async function flattenImage(open: OpenDocument): Promise<void> {
  const canvas = translate(await open.currentPlan(), 0, 0);
  const before = open.document;
  await mergeLayers(open, 'Flatten Image', flattening(before), canvas);
  if (open.document !== before && allLayers(before.layers).some(({ visible }) => !visible))
    toasts.inform('The hidden layers were left out. Undo brings them back.');
}
