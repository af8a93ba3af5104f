import { intersect, translate, type Rect } from '../base/geometry/rect';
import { maskBounds } from '../document/marks/bounds';
import type { DocumentPlan } from '../planning/layers/plan-document';
import { createGroup } from '../document/create';
import type { Document } from '../document/document';
import { createLayerMask } from '../document/mask-edits';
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
  const group = { ...createGroup('Copy', merge.drawn), passThrough: false };
  const drawn = selection ? [{ ...group, mask: createLayerMask(group, selection) }] : merge.drawn;
  return {
    ...documentOfMerge(document, { ...merge, drawn }, canvas),
    canvas,
  };
}
