import { resizeCanvas, resizeImage } from '@shared/editing/canvas-edits';
import { createBlankDocument } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { sizeOf } from '@shared/base/geometry/rect';
import { unusedName } from '@shared/base/strings/unused-name';
import CanvasSizeDialog from './CanvasSizeDialog.svelte';
import ImageSizeDialog from './ImageSizeDialog.svelte';
import NewDocumentDialog from './NewDocumentDialog.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { showDialog } from '../../ui/show-dialog';
import type { DocumentHandlers } from '../../editor/for-document';

export async function newDocument(workspace: Workspace): Promise<void> {
  const answer = await showDialog(NewDocumentDialog, {});
  if (!answer) return;
  const document = createBlankDocument(answer.size, answer.color, answer.depth);
  workspace.open(unusedName('Untitled', workspace.documents), startHistory(document, 'New'));
}

export const CANVAS_COMMANDS: DocumentHandlers = {
  'image.canvasSize': {
    async run(open) {
      const canvas = await open.currentPlan();
      const answer = await showDialog(CanvasSizeDialog, { original: sizeOf(canvas) });
      if (!answer) return;
      open.edit('Canvas Size', (document) =>
        resizeCanvas(document, canvas, answer.size, answer.anchor),
      );
    },
  },
  'image.imageSize': {
    async run(open) {
      const canvas = await open.currentPlan();
      const size = await showDialog(ImageSizeDialog, { original: sizeOf(canvas) });
      if (size) open.edit('Image Size', (document) => resizeImage(document, canvas, size));
    },
  },
};
