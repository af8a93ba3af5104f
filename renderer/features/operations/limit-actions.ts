import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
import Maximize from '@lucide/svelte/icons/maximize';
import SquareDashed from '@lucide/svelte/icons/square-dashed';
import SquareDashedPointer from '@lucide/svelte/icons/square-dashed-mouse-pointer';
import type { Document } from '@shared/document/document';
import { setSteps } from '@shared/document/layer-edits';
import { placeMask } from '@shared/document/layer-geometry';
import { removeItem, replaceItem } from '@shared/base/list';
import { inverted } from '@shared/document/mask-edits';
import { maskAsSelection, pictureToDocument } from '@shared/planning/point-mapping';
import type { Step } from '@shared/document/step';
import type { Icon, MenuItem } from '../../ui/types';
import type { OpenDocument } from '../../editor/open-document.svelte';

/** What the menu of a step offers about the area that it is limited to. */
export function limitActions(open: OpenDocument, limited: Step): MenuItem[] {
  const { id, mask } = limited;
  const { layer, plan } = open;
  const { selection } = open.document;
  const limiting = (label: string, icon: Icon, limit: Step['mask']): MenuItem => {
    const steps = replaceItem(layer.steps, id, (step) => ({ ...step, mask: limit }));
    const change = (document: Document): Document => setSteps(document, layer.id, steps);
    return { label, icon, run: () => open.edit(label, change) };
  };
  // Once it is limited, the step itself moves nothing.
  const others = { ...layer, steps: removeItem(layer.steps, id) };
  const selected = selection && placeMask(others, selection, pictureToDocument(others, plan));
  const toSelection = {
    ...limiting('Limit to Selection', SquareDashed, selected),
    disabled: !selection,
  };
  if (!mask) return [toSelection];
  const area = maskAsSelection(layer, plan, limited);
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
