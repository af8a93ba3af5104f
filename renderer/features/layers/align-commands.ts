import { findCommand, type CommandId } from '@shared/commands/table';
import type { Rect } from '@shared/base/geometry/rect';
import type { Layer } from '@shared/document/layer';
import { bundled } from '@shared/document/several-layers';
import { aligned, distributed, type Outlined } from '@shared/editing/aligning';
import { outlineOf } from '@shared/editing/transforming';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { replacing } from '../tools/transform/layer-drags';

function outlined({ layers, plan }: OpenDocument): Outlined[] {
  return layers.flatMap((layer) => {
    const outline = plan && outlineOf(layer, plan);
    return outline ? [{ layer, outline }] : [];
  });
}

function arranging(
  id: CommandId,
  fewest: number,
  arrange: (parts: readonly Outlined[], canvas: Rect) => Layer[],
): DocumentHandlers {
  const handler: DocumentHandler = {
    async run(open) {
      const canvas = await open.currentPlan();
      const moved = bundled(arrange(outlined(open), canvas));
      open.edit(findCommand(id)?.label ?? id, replacing(open, moved));
    },
    enabled: (open) => open.document.canvas !== 'layer' && outlined(open).length >= fewest,
  };
  return { [id]: handler };
}

function aligning(id: CommandId, axis: 'x' | 'y', share: number): DocumentHandlers {
  return arranging(id, 1, (parts, canvas) => aligned(parts, canvas, axis, share));
}

export const ALIGN_COMMANDS: DocumentHandlers = {
  ...aligning('layer.alignLeft', 'x', 0),
  ...aligning('layer.alignCentre', 'x', 0.5),
  ...aligning('layer.alignRight', 'x', 1),
  ...aligning('layer.alignTop', 'y', 0),
  ...aligning('layer.alignMiddle', 'y', 0.5),
  ...aligning('layer.alignBottom', 'y', 1),
  ...arranging('layer.distributeAcross', 3, (parts) => distributed(parts, 'x')),
  ...arranging('layer.distributeDown', 3, (parts) => distributed(parts, 'y')),
};
