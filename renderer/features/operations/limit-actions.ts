import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
import Blend from '@lucide/svelte/icons/blend';
import Maximize from '@lucide/svelte/icons/maximize';
import SquareDashed from '@lucide/svelte/icons/square-dashed';
import SquareDashedPointer from '@lucide/svelte/icons/square-dashed-mouse-pointer';
import type { Document } from '@shared/document/document';
import { setSteps } from '@shared/document/layer-edits';
import { placeMask } from '@shared/document/layer-geometry';
import { removeItem, replaceItem } from '@shared/base/list';
import { invertMask } from '@shared/document/marks/mask';
import { PART_KINDS } from '@shared/document/marks/parts';
import { limitedTo, maskOfStep } from '@shared/editing/masks/held-mask';
import { pictureToDocument } from '@shared/planning/point-mapping';
import { declarationOf, isLimited, type Step } from '@shared/document/step';
import { addPart, OFFERED_SHAPES, selectMask } from '../masks/part-actions';
import type { Icon, MenuItem } from '../../ui/types';
import type { OpenDocument } from '../../editor/open-document.svelte';

/** What the menu of a step offers about the area that it is limited to. */
export function limitActions(open: OpenDocument, limited: Step): MenuItem[] {
  if (declarationOf(limited)?.develops && !isLimited(limited)) return [];
  const { id } = limited;
  const { layer, plan } = open;
  const { selection } = open.document;
  const limiting = (label: string, icon: Icon, limit: Step['mask']): MenuItem => {
    const steps = replaceItem(layer.steps, id, (step) => limitedTo(step, limit));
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
  const held = plan && maskOfStep(layer, limited, plan);
  if (!isLimited(limited)) {
    if (!held || declarationOf(limited)?.mapping) return [toSelection];
    const toShapes = OFFERED_SHAPES.map((kind) => ({
      label: `Limit to ${PART_KINDS[kind].title}`,
      icon: Blend,
      run() {
        open.select(layer.id, id);
        addPart(open, held, kind);
      },
    }));
    return [toSelection, ...toShapes];
  }
  return [
    toSelection,
    {
      label: 'Select Its Area',
      icon: SquareDashedPointer,
      disabled: !held,
      run: () => held && selectMask(open, held, 'Select Area'),
    },
    {
      label: 'Invert Its Area',
      icon: ArrowLeftRight,
      disabled: !held,
      run: () => held && open.edit('Invert Its Area', held.changedTo(invertMask(held.shape))),
    },
    limiting('Apply Everywhere', Maximize, undefined),
  ];
}
