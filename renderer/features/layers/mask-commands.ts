import { inverted } from '@shared/document/mask-edits';
import { maskAsSelection } from '@shared/planning/point-mapping';
import type { Mask } from '@shared/document/marks/mask';
import { addMask, toggleMask, withMask } from './mask-actions';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { DocumentHandlers } from '../../editor/for-document';

function hasMask({ layer }: OpenDocument): boolean {
  return layer.mask !== undefined;
}

function areaOfMask({ layer, plan }: OpenDocument): Mask | undefined {
  return maskAsSelection(layer, plan);
}

export const MASK_COMMANDS: DocumentHandlers = {
  'mask.add': {
    run: addMask,
    enabled: (open) => !hasMask(open),
    label: ({ document }) => (document.selection ? 'Add Mask from Selection' : undefined),
  },
  'mask.edit': {
    run: (open) => (open.editingMask = !open.editingMask),
    enabled: hasMask,
    checked: ({ editingMask }) => editingMask,
  },
  'mask.toggle': {
    run: toggleMask,
    enabled: hasMask,
    checked: ({ layer }) => layer.mask?.enabled ?? false,
  },
  'mask.invert': {
    run: (open) => open.edit('Invert Mask', withMask(open, inverted)),
    enabled: hasMask,
  },
  'mask.select': {
    run: (open) =>
      open.edit('Select Mask', (document) => ({ ...document, selection: areaOfMask(open) })),
    enabled: (open) => areaOfMask(open) !== undefined,
  },
  'mask.delete': {
    run: (open) =>
      open.edit(
        'Delete Mask',
        withMask(open, () => undefined),
      ),
    enabled: hasMask,
  },
};
