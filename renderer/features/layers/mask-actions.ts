import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
import Maximize from '@lucide/svelte/icons/maximize';
import SquareDashed from '@lucide/svelte/icons/square-dashed';
import SquareDashedPointer from '@lucide/svelte/icons/square-dashed-mouse-pointer';
import type { Document } from '@shared/document/document';
import { changeLayer, setSteps } from '@shared/document/layer-edits';
import { placeMask } from '@shared/document/layer-geometry';
import type { LayerMask } from '@shared/document/layer-base';
import { replaceItem } from '@shared/base/list';
import { createLayerMask, inverted, maskAsSelection } from '@shared/document/mask-edits';
import type { Step } from '@shared/document/step';
import type { Icon, MenuItem } from '../../ui/types';
import type { Change, OpenDocument } from '../../editor/open-document.svelte';

/** The selection becomes the mask. Without one, the mask hides nothing yet. */
export function addMask(open: OpenDocument): void {
  const { layer } = open;
  open.edit('Add Mask', ({ selection, ...document }) =>
    changeLayer(document, layer.id, { mask: createLayerMask(layer, selection) }),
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

/** What the menu of a step offers about the area that it is limited to. */
export function limitActions(open: OpenDocument, { id, mask }: Step): MenuItem[] {
  const { layer } = open;
  const { selection } = open.document;
  const limiting = (label: string, icon: Icon, limit: Step['mask']): MenuItem => {
    const steps = replaceItem(layer.steps, id, (step) => ({ ...step, mask: limit }));
    const change = (document: Document): Document => setSteps(document, layer.id, steps);
    return { label, icon, run: () => open.edit(label, change) };
  };
  const toSelection = {
    ...limiting('Limit to Selection', SquareDashed, selection && placeMask(layer, selection)),
    disabled: !selection,
  };
  if (!mask) return [toSelection];
  const area = maskAsSelection(layer, mask);
  return [
    toSelection,
    {
      label: 'Select Its Area',
      icon: SquareDashedPointer,
      disabled: !area,
      run: () => open.edit('Select Area', (document) => ({ ...document, selection: area })),
    },
    limiting('Invert Its Area', ArrowLeftRight, inverted(mask)),
    limiting('Apply Everywhere', Maximize, undefined),
  ];
}
