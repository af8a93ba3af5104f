import { intersect, translate, type Rect } from '../base/geometry/rect';
import { maskBounds } from '../document/marks/bounds';
import type { DocumentPlan } from '../planning/layers/plan-document';
import { createGroup } from '../document/create';
import type { Document } from '../document/document';
import { copyOfLayer } from '../document/layer-edits';
import { findLayer } from '../document/layer-tree';
import { createLayerMask } from '../document/mask-edits';
import { redactionsOver } from '../document/redactions';
import { documentOfMerge, type Merge } from './merging';

/** The selected part of some layers. Undefined if the selection misses them. */
export function documentOfCopy(
  plan: DocumentPlan,
  merge: Merge,
  bounds: Rect,
): (Document & { readonly canvas: Rect }) | undefined {
  const { selection, ...document } = plan.document;
  const shown = intersect(bounds, plan);
  const canvas = selection ? shown && maskBounds(selection, shown) : translate(bounds, 0, 0);
  if (!canvas) return undefined;
  // A copy of one layer leaves the editor too, so it has the redactions that lie over that layer.
  const over = redactionsOver(document).get(merge.replaced[0].id) ?? [];
  const boxes = over.filter(({ id }) => !findLayer({ layers: merge.drawn }, id)).map(copyOfLayer);
  const group = { ...createGroup('Copy', [...merge.drawn, ...boxes]), passThrough: false };
  const drawn = selection ? [{ ...group, mask: createLayerMask(group, selection) }] : group.layers;
  return {
    ...documentOfMerge(document, { ...merge, drawn }, canvas),
    canvas,
  };
}
