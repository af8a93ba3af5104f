import type { Size } from '@shared/base/geometry/rect';
import { counted } from '@shared/base/strings/quantities';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { isOperationStep } from '@shared/document/step';
import { withWhere } from '@shared/editing/for-other-pictures';
import { lookOf, stepsToOffer, withLook, type Look } from '@shared/editing/looks';
import { photoOf } from '@shared/editing/photo';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { resources } from '../../platform/images';
import { showDialog } from '../../ui/show-dialog';
import { toasts } from '../../ui/toasts.svelte';
import { editChosen } from '../folder/actions';
import { folders } from '../folder/folders.svelte';
import { heldAssets } from '../folder/loader';
import ChooseSteps from './ChooseSteps.svelte';

/** A layer whose steps can be taken, and the size of the picture that they were made on. */
interface Giver {
  readonly document: Document;
  readonly layer: Layer;
  readonly size: Size | undefined;
}

class Copied {
  look = $state.raw<Look>();
}

export const copied = new Copied();

async function sizeOf(layer: Layer): Promise<Size | undefined> {
  if (layer.kind !== 'image') return undefined;
  const { width, height } = await resources.image(layer.source);
  return { width, height };
}

/** In a folder a look goes to each photo, whatever has been put over it. */
export function layerForLook(open: OpenDocument): Layer {
  return (folders.current?.inFront && photoOf(open.document)) || open.layer;
}

async function giverIn({ active }: Workspace): Promise<Giver | undefined> {
  if (active) {
    const { document } = active;
    const layer = active.layer.steps.length > 0 ? active.layer : photoOf(document);
    return layer && { document, layer, size: await sizeOf(layer) };
  }
  const folder = folders.current;
  let giver: Giver | undefined;
  if (!folder?.current) return undefined;
  await folder.loader.change(folder.current, ({ document, layer }, { size }) => {
    giver = { document, layer: photoOf(document) ?? layer, size };
  });
  return giver;
}

/** Asks which of the steps of the picture in front. A preset holds only what a recipe can, and gets a name. */
export async function chooseLook(
  workspace: Workspace,
  purpose: 'copy' | 'preset',
): Promise<{ look: Look; name: string } | undefined> {
  const giver = await giverIn(workspace);
  const steps = (giver ? stepsToOffer(giver.layer) : []).map((step) =>
    purpose === 'preset' && isOperationStep(step) ? withWhere(step, workspace.active?.plan) : step,
  );
  if (!giver || steps.length === 0) return void toasts.inform('This picture has no operations.');
  const { document, layer, size } = giver;
  const answer = await showDialog(ChooseSteps, { document, steps, purpose });
  return answer && { name: answer.name, look: lookOf(document, layer, answer.chosen, size) };
}

export async function copyLook(workspace: Workspace): Promise<void> {
  const { look } = (await chooseLook(workspace, 'copy')) ?? {};
  if (!look) return;
  copied.look = look;
  for (const asset of Object.keys(look.assets)) heldAssets.add(asset);
  toasts.inform(`Copied ${counted(look.steps.length, 'operation')}.`);
}

/** To the chosen pictures of the folder, or to the selected layer of another document. */
export async function giveLook(workspace: Workspace, label: string, look: Look): Promise<void> {
  const [folder, open] = [folders.current, workspace.active];
  if (folder?.inFront) {
    return editChosen(folder, label, (document, { size }) => {
      const layer = photoOf(document) ?? document.layers[0];
      return layer ? withLook(document, layer.id, look, size) : document;
    });
  }
  if (!open) return;
  const { layer } = open;
  const size = await sizeOf(layer);
  open.edit(label, (document) => withLook(document, layer.id, look, size));
}
