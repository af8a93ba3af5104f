import { removeLayer } from '@shared/document/layer-edits';
import { isLocked } from '@shared/document/layer-tree';
import { inDocument, layerBelow, maskedByPath, pathOfLayer } from '@shared/editing/paths/held-path';
import { isStroked, shows } from '@shared/imaging/shapes/paintwork';
import type { DocumentHandlers } from '../../../editor/for-document';
import { inTurn } from '../../../editor/in-turn';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { toasts } from '../../../ui/toasts.svelte';
import { select } from '../select/selecting.svelte';
import { pathsAtHand, pen, shownPath } from './pen.svelte';

function selectPath(open: OpenDocument): void {
  const { layer, document } = open;
  const shown = shownPath(open);
  if (!shown) return;
  select(open, 'Selection from Path', { kind: 'path', path: inDocument(shown) }, 'replace');
  pen.focus = undefined;
  // A bare outline has nothing to select, so what comes next is meant for what it was drawn on.
  const isBare = layer.kind === 'path' && !shows(layer.fill) && !isStroked(layer);
  const below = isBare && layerBelow(document, layer);
  if (below) open.select(below.id);
}

/** The path leaves the list of layers, and goes on in the mask. */
function maskBelow(open: OpenDocument): void {
  inTurn(open, (plan) => {
    const { layer, document } = open;
    const [held, below] = [pathOfLayer(layer, plan), layerBelow(document, layer)];
    if (!held || !below) return;
    if (isLocked(document, below))
      return void toasts.inform(
        `The layer “${below.name}” is locked. Unlock it to give it a mask.`,
      );
    open.edit('Mask with Path', (before) =>
      removeLayer(maskedByPath(before, below, inDocument(held), plan), layer.id),
    );
    pen.focus = undefined;
    open.select(below.id);
    open.editingMask = true;
  });
}

export const PATH_COMMANDS: DocumentHandlers = {
  'path.select': { run: selectPath, enabled: (open) => pathsAtHand(open).length > 0 },
  'path.mask': {
    run: maskBelow,
    enabled: ({ layer, document }) =>
      (layer.kind === 'path' || layer.kind === 'shape') &&
      layerBelow(document, layer) !== undefined,
  },
};
