import { changeLayer } from '@shared/document/layer-edits';
import type { LayerMask } from '@shared/document/layer-base';
import { asMasked, createLayerMask } from '@shared/document/mask-edits';
import { pictureToDocument } from '@shared/planning/point-mapping';
import type { Change, OpenDocument } from '../../editor/open-document.svelte';

/** The selection becomes the mask. Without one, the mask hides nothing yet. */
export function addMask(open: OpenDocument): void {
  const { layer } = open;
  const toDocument = pictureToDocument(asMasked(layer), open.plan);
  open.edit('Add Mask', ({ selection, ...document }) =>
    changeLayer(document, layer.id, { mask: createLayerMask(layer, selection, toDocument) }),
  );
  open.editingMask = true;
}

/** Changes the selected layer's mask, if it has one. */
export function withMask(
  { layer: { id, mask } }: OpenDocument,
  change: (mask: LayerMask) => LayerMask | undefined,
): Change {
  return (document) => (mask ? changeLayer(document, id, { mask: change(mask) }) : document);
}

export function toggleMask(open: OpenDocument): void {
  const enabled = !open.layer.mask?.enabled;
  open.edit(
    enabled ? 'Switch On Mask' : 'Switch Off Mask',
    withMask(open, (mask) => ({ ...mask, enabled })),
  );
}
