import { adjustmentCommandId, ADJUSTMENTS } from '@shared/commands/table';
import { isUnaltered, nextPlace, removeLayer } from '@shared/document/layer-edits';
import { canBeClipped } from '@shared/document/layer-tree';
import { mergingDown, rasterising } from '@shared/editing/merging';
import {
  addAdjustmentLayer,
  addBlankLayer,
  changeSelected,
  groupLayer,
  ungroupLayer,
  addImageLayers,
  deleteLayer,
  duplicateLayer,
  placeLayer,
  toggleLayer,
} from './layer-actions';
import { flattenImage, mergeLayers } from './merge-actions';
import { layout } from '../../editor/layout.svelte';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import { chooseImages } from '../importing/import-images';

export const LAYER_COMMANDS: DocumentHandlers = {
  'layer.addFromFile': {
    run: async (open) => addImageLayers(open, await chooseImages('Add Layer from File', true)),
  },
  'layer.new': { run: addBlankLayer },
  ...Object.fromEntries(
    ADJUSTMENTS.map((operation): [string, DocumentHandler] => [
      adjustmentCommandId(operation.name),
      {
        run(open) {
          layout.lower = 'operations';
          return addAdjustmentLayer(open, operation);
        },
      },
    ]),
  ),
  'layer.group': { run: groupLayer },
  'layer.ungroup': {
    run: ungroupLayer,
    enabled: ({ layer }) => layer.kind === 'group' && layer.layers.length > 0,
  },
  'layer.duplicate': { run: duplicateLayer },
  'layer.delete': {
    run: deleteLayer,
    enabled: ({ document, layer }) => removeLayer(document, layer.id) !== document,
  },
  'layer.rename': {
    run({ layer }) {
      layout.upper = 'layers';
      layout.renaming = layer.id;
    },
  },
  'layer.toggleVisible': {
    run: (open) => toggleLayer(open, open.layer),
    checked: ({ layer }) => layer.visible,
  },
  'layer.toggleLocked': {
    run(open) {
      const locked = !open.layer.locked;
      changeSelected(open, locked ? 'Lock Layer' : 'Unlock Layer', { locked });
    },
    checked: ({ layer }) => layer.locked,
  },
  'layer.toggleClipped': {
    run(open) {
      const clipped = !open.layer.clipped;
      changeSelected(open, clipped ? 'Clip Layer' : 'Release Clipping', { clipped });
    },
    enabled: ({ document, layer }) => layer.clipped || canBeClipped(document, layer),
    checked: ({ layer }) => layer.clipped,
  },
  'layer.mergeDown': {
    run: (open) => mergeLayers(open, 'Merge Down', mergingDown(open.document, open.layer)),
    enabled: ({ document, layer }) => mergingDown(document, layer) !== undefined,
  },
  'layer.rasterise': {
    run: (open) => mergeLayers(open, 'Rasterise Layer', rasterising(open.layer)),
    enabled: ({ layer }) =>
      layer.kind === 'image' ? !isUnaltered(layer) : layer.kind !== 'adjustment',
    label: ({ layer }) => (layer.kind === 'group' ? 'Merge Group' : undefined),
  },
  'layer.flatten': { run: flattenImage },
  'layer.raise': {
    run: (open) => placeLayer(open, open.layer, nextPlace(open.document, open.layer.id, 'above')),
    enabled: ({ document, layer }) => layer !== document.layers.at(-1),
  },
  'layer.lower': {
    run: (open) => placeLayer(open, open.layer, nextPlace(open.document, open.layer.id, 'below')),
    enabled: ({ document, layer }) => layer !== document.layers[0],
  },
};
