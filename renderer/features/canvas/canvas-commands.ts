import { resizeCanvas, resizeImage } from '@shared/editing/canvas-edits';
import { photoAsCanvas } from '@shared/editing/photo';
import { turnDocument, type Turn } from '@shared/editing/turning';
import { createBlankDocument } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { sizeOf } from '@shared/base/geometry/rect';
import { unusedName } from '@shared/base/strings/unused-name';
import CanvasSizeDialog from './CanvasSizeDialog.svelte';
import ImageSizeDialog from './ImageSizeDialog.svelte';
import NewDocumentDialog from './NewDocumentDialog.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { showDialog } from '../../ui/show-dialog';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import { inTurn, toolWorkOn } from '../../editor/in-turn';

export async function newDocument(workspace: Workspace): Promise<void> {
  const answer = await showDialog(NewDocumentDialog, {});
  if (!answer) return;
  const document = createBlankDocument(answer.size, answer.color, answer.depth);
  workspace.open(unusedName('Untitled', workspace.documents), startHistory(document, 'New'));
}

function turning(label: string, turn: Turn): DocumentHandler {
  return {
    run(open) {
      inTurn(open, (plan) => {
        const after = turnDocument(plan, turn);
        open.reshape(label, { before: after, after });
      });
      return toolWorkOn(open);
    },
  };
}

export const CANVAS_COMMANDS: DocumentHandlers = {
  'image.canvasSize': {
    async run(open) {
      const canvas = await open.currentPlan();
      const answer = await showDialog(
        CanvasSizeDialog,
        { original: sizeOf(canvas) },
        open.whileOpen,
      );
      if (!answer) return;
      open.edit('Canvas Size', (document) =>
        resizeCanvas(document, canvas, answer.size, answer.anchor),
      );
    },
  },
  'image.imageSize': {
    async run(open) {
      const canvas = await open.currentPlan();
      const size = await showDialog(ImageSizeDialog, { original: sizeOf(canvas) }, open.whileOpen);
      if (!size) return;
      const plan = await open.currentPlan();
      const before = plan.document;
      const after = resizeImage(before, plan, size, photoAsCanvas(plan));
      open.reshape('Image Size', { before, after });
    },
  },
  'image.rotateRight': turning('Rotate Image Right', 90),
  'image.rotateLeft': turning('Rotate Image Left', -90),
  'image.rotateHalf': turning('Rotate Image 180°', 180),
  'image.flipHorizontal': turning('Flip Image Horizontally', 'horizontal'),
  'image.flipVertical': turning('Flip Image Vertically', 'vertical'),
};
