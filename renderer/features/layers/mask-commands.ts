import { featheredShape, inverted } from '@shared/document/mask-edits';
import { maskOfLayer } from '@shared/editing/masks/held-mask';
import { selectMask } from '../masks/part-actions';
import { addMask, toggleMask, withMask } from './mask-actions';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { DocumentHandlers } from '../../editor/for-document';

function hasMask({ layer }: OpenDocument): boolean {
  return layer.mask !== undefined;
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
    run(open) {
      const held = open.plan && maskOfLayer(open.layer, open.plan);
      const { mask } = open.layer;
      if (held && mask) selectMask(open, { ...held, shape: featheredShape(mask) }, 'Select Mask');
    },
    enabled: hasMask,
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
