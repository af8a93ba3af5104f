import { EVERYTHING, featherMask, invertMask, type Mask } from '@shared/document/marks/mask';
import { withSelection } from '@shared/document/selection';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { afterWaiting, isWorking } from '../../editor/in-turn';
import FeatherDialog from './select/FeatherDialog.svelte';
import { selectNone } from './select/selecting.svelte';
import { showDialog } from '../../ui/show-dialog';
import type { DocumentHandlers } from '../../editor/for-document';

let lastRadius = 5;

/** The wand may be about to make one. */
export function hasSelection(open: OpenDocument): boolean {
  return open.document.selection !== undefined || isWorking(open);
}

function changeSelection(
  open: OpenDocument,
  label: string,
  change: (selection: Mask) => Mask,
): void {
  afterWaiting(open, () => {
    const { plan } = open;
    const { selection } = open.document;
    if (plan && selection)
      open.edit(label, (document) => withSelection(document, change(selection), plan));
  });
}

async function feather(open: OpenDocument): Promise<void> {
  const radius = await showDialog<{ radius: number }, number>(FeatherDialog, {
    radius: lastRadius,
  });
  if (radius === undefined) return;
  lastRadius = radius;
  changeSelection(open, 'Feather Selection', (selection) => featherMask(selection, radius));
}

export const SELECT_COMMANDS: DocumentHandlers = {
  'edit.selectAll': {
    run: (open) =>
      afterWaiting(open, () =>
        open.edit('Select All', (document) => ({ ...document, selection: EVERYTHING })),
      ),
  },
  'select.none': { run: selectNone, enabled: hasSelection },
  'select.invert': {
    run: (open) => changeSelection(open, 'Invert Selection', invertMask),
    enabled: hasSelection,
  },
  'select.feather': { run: feather, enabled: hasSelection },
};
