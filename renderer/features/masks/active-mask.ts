import { isLimited } from '@shared/document/step';
import { maskOfLayer, maskOfStep, type HeldMask } from '@shared/editing/masks/held-mask';
import type { OpenDocument } from '../../editor/open-document.svelte';

/** The mask whose handles and overlay show: the selected step's, or the layer's while that is being edited. */
export function activeMask({ layer, step, plan, editingMask }: OpenDocument): HeldMask | undefined {
  if (!plan) return undefined;
  if (step && isLimited(step)) return maskOfStep(layer, step, plan);
  return editingMask ? maskOfLayer(layer, plan) : undefined;
}
