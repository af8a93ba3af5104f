import { documentOfCopy } from '@shared/editing/copying';
import { isContent } from '@shared/document/layer';
import { flattening, rasterising } from '@shared/editing/merging';
import { sameData } from '@shared/base/same-data';
import { explain, UserError } from '@shared/base/errors';
import { contains, type Rect } from '@shared/base/geometry/rect';
import type { ImportedFile } from '@shared/protocol/files';
import { forDocument } from '../../editor/for-document';
import { selectionMissesLayer, selectLayerSeen } from '../operations/seen-layer';
import { deleteSelected } from '../tools/paint-commands';
import { addImageLayer } from '../layers/layer-actions';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { activities } from '../../editor/activities.svelte';
import { host } from '../../platform/bridge';
import type { CommandHandlers } from '../../platform/commands.svelte';
import { toasts } from '../../ui/toasts.svelte';

/** Where the last copy came from, so that it is pasted in the same place. */
let copied: { readonly reference: string; readonly rect: Rect } | undefined;
/** A paste waits for the copy before it. */
let copying: Promise<unknown> = Promise.resolve();

async function render(open: OpenDocument, wanted: 'layer' | 'merged'): Promise<void> {
  const misses = wanted === 'layer' && (await selectionMissesLayer(open));
  const what = misses ? 'merged' : wanted;
  const plan = await open.currentPlan();
  const { layer, moment } = open;
  const merge = what === 'merged' ? flattening(plan.document) : rasterising(layer);
  const bounds = what === 'merged' ? plan : plan.layers.get(layer.id);
  const document = merge && bounds && documentOfCopy(plan, merge, bounds);
  if (!document)
    throw new UserError('cannot-apply', `No part of the layer “${layer.name}” is selected.`, {
      nextStep: 'Select another area or layer.',
    });
  const reference = await activities.run('Copying', 'reading', (controls) =>
    host.request('clipboard.copy', { document, frame: moment.frame }, controls),
  );
  copied = { reference, rect: document.canvas };
  if (misses)
    toasts.inform(
      `Nothing of “${layer.name}” shows in the selection, so all that does was copied.`,
    );
}

function inOrder<Result>(copy: () => Promise<Result>): Promise<Result> {
  const done = copying.then(copy);
  copying = done.catch(() => undefined);
  return done;
}

async function cut(open: OpenDocument): Promise<void> {
  const { document } = open;
  const layer = await inOrder(async () => {
    if (!(await selectLayerSeen(open))) return undefined;
    const source = open.layer;
    await render(open, 'layer');
    return source;
  });
  if (!layer) return;
  // Only what has reached the clipboard may be deleted.
  const sameLayer = open.layer.id === layer.id && open.hasKept(document, [layer]);
  if (sameLayer && sameData(open.document.selection, document.selection))
    deleteSelected(open, 'Cut');
  else toasts.inform('The picture changed while it was being copied, so nothing was cut from it.');
}

async function readClipboard(): Promise<ImportedFile> {
  await copying;
  const image = await activities.run('Pasting', 'reading', ({ signal }) =>
    host.request('clipboard.paste', undefined, { signal }),
  );
  if (!image)
    throw new UserError('cannot-apply', 'There is no picture on the clipboard.', {
      nextStep: 'Copy one first.',
    });
  for (const notice of image.notices) toasts.inform(explain(notice, 'window'));
  return image;
}

async function pasteAsDocument(workspace: Workspace): Promise<void> {
  workspace.openImage(await readClipboard()).markSaved(undefined);
}

async function pasteAsLayer(open: OpenDocument): Promise<void> {
  const image = await readClipboard();
  const rect = copied?.reference === image.reference ? copied.rect : undefined;
  const inPlace = rect && contains(await open.currentPlan(), rect);
  await addImageLayer(open, image, 'Paste', inPlace ? rect : undefined);
}

export function clipboardCommands(workspace: Workspace): CommandHandlers {
  return {
    ...forDocument(workspace, {
      'edit.copy': {
        run: (open) => inOrder(() => render(open, 'layer')),
        enabled: ({ layer }) => layer.kind !== 'adjustment',
      },
      'edit.copyMerged': { run: (open) => inOrder(() => render(open, 'merged')) },
      'edit.cut': {
        run: cut,
        enabled: ({ layer, document, editingMask }) =>
          document.selection !== undefined && isContent(layer) && !editingMask,
      },
    }),
    'edit.paste': {
      run: () => (workspace.active ? pasteAsLayer(workspace.active) : pasteAsDocument(workspace)),
    },
    'edit.pasteAsNew': { run: () => pasteAsDocument(workspace) },
  };
}
