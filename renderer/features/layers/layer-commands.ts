import { adjustmentCommandId, ADJUSTMENTS } from '@shared/commands/table';
import { isUnaltered } from '@shared/document/layer-edits';
import { markedPhotoLayer } from '@shared/document/photo-layer';
import { canBeClipped, childrenOf } from '@shared/document/layer-tree';
import { shiftLayers } from '@shared/document/several-layers';
import { mergingDown, mergingTogether, rasterising, type Merge } from '@shared/editing/merging';
import { ALIGN_COMMANDS } from './align-commands';
import {
  addAdjustmentLayer,
  addBlankLayer,
  changeSelected,
  forSelected,
  groupLayers,
  ungroupLayer,
  addImageLayers,
  deleteLayers,
  duplicateLayers,
} from './layer-actions';
import { flattenImage, mergeLayers } from './merge-actions';
import { layout } from '../../editor/layout.svelte';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { chooseImages } from '../importing/import-images';

function merging({ document, layer, layers }: OpenDocument): Merge | undefined {
  return layers.length > 1 ? mergingTogether(document, layers) : mergingDown(document, layer);
}

function mergeLabel({ layers }: OpenDocument): string {
  return layers.length > 1 ? 'Merge Layers' : 'Merge Down';
}

function shifting(side: 'above' | 'below'): DocumentHandler {
  return {
    run(open) {
      const { layers } = open;
      open.edit('Reorder Layers', (document) => shiftLayers(document, layers, side));
    },
    enabled: ({ document, layers }) => shiftLayers(document, layers, side) !== document,
  };
}

export const LAYER_COMMANDS: DocumentHandlers = {
  ...ALIGN_COMMANDS,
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
  'layer.group': { run: groupLayers, label: (open) => forSelected(open, 'Group') },
  'layer.ungroup': {
    run: ungroupLayer,
    enabled: ({ layers }) => layers.some((layer) => childrenOf(layer).length > 0),
  },
  'layer.duplicate': { run: duplicateLayers, label: (open) => forSelected(open, 'Duplicate') },
  'layer.delete': {
    run: deleteLayers,
    enabled: ({ document, layers }) => document.layers.some((layer) => !layers.includes(layer)),
    label: (open) => forSelected(open, 'Delete'),
  },
  'layer.rename': {
    run({ layer }) {
      layout.upper = 'layers';
      layout.renaming = layer.id;
    },
  },
  'layer.toggleVisible': {
    run(open) {
      const visible = !open.layer.visible;
      changeSelected(open, forSelected(open, visible ? 'Show' : 'Hide'), { visible });
    },
    checked: ({ layer }) => layer.visible,
  },
  'layer.toggleLocked': {
    run(open) {
      const locked = !open.layer.locked;
      changeSelected(open, forSelected(open, locked ? 'Lock' : 'Unlock'), { locked });
    },
    checked: ({ layer }) => layer.locked,
  },
  'layer.togglePhoto': {
    run(open) {
      const photoLayer = open.document.photoLayer === open.layer.id ? undefined : open.layer.id;
      const label = photoLayer ? 'Mark as the Photo' : 'Unmark as the Photo';
      open.edit(label, (document) => ({ ...document, photoLayer }));
    },
    enabled: ({ layer }) => layer.kind === 'image',
    checked: ({ document, layer }) => markedPhotoLayer(document)?.id === layer.id,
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
    run: (open) => mergeLayers(open, mergeLabel(open), merging(open)),
    enabled: (open) => merging(open) !== undefined,
    label: mergeLabel,
  },
  'layer.rasterise': {
    run: (open) => mergeLayers(open, 'Rasterise Layer', rasterising(open.layer)),
    enabled: ({ layer }) =>
      layer.kind === 'image'
        ? !isUnaltered(layer)
        : layer.kind !== 'adjustment' && layer.kind !== 'redaction',
    label: ({ layer }) => (layer.kind === 'group' ? 'Merge Group' : undefined),
  },
  'layer.flatten': { run: flattenImage },
  'layer.raise': shifting('above'),
  'layer.lower': shifting('below'),
};
