import { referencedLayer, type Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import { findLayer, mapLayers } from '@shared/document/layer-tree';
import { markedPhotoLayer, photoLayerOf } from '@shared/document/photo-layer';
import { nameOfReference } from '@shared/document/references';
import type { Rect } from '@shared/base/geometry/rect';
import { editsForOtherPictures } from '@shared/editing/for-other-pictures';
import { stepsForOwnPhoto } from '@shared/editing/template/suiting';
import { kindOfPath } from '@shared/files/formats/formats';
import type { StackSource } from '@shared/protocol/batch';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeOf, referencesOf } from '@shared/files/recipe/recipe';
import { documentFiles, folderPictures } from '../../editor/document-files';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { folders } from '../../features/folder/folders.svelte';
import { host } from '../../platform/bridge';
import type { CommandHandlers } from '../../platform/commands.svelte';

/** A still document that shows one layer as an operation sees it: alone, and before its opacity. */
function showingOnly(document: Document, layer: Layer, { x, y, width, height }: Rect): Document {
  const without = (layers: readonly Layer[]): Layer[] => layers.filter(({ id }) => id !== layer.id);
  // The others stay, hidden, because its own steps may read them.
  const hidden = without(
    mapLayers(document.layers, (other) =>
      other.kind === 'group' ? { ...other, layers: without(other.layers) } : other,
    ),
  ).map((other) => ({ ...other, visible: false }));
  const shown: Layer = { ...layer, visible: true, clipped: false, blend: 'normal', opacity: 1 };
  const canvas = { x, y, width, height };
  return { ...document, layers: [...hidden, shown], canvas, animation: undefined };
}

async function sourceFor(open: OpenDocument, reference: string): Promise<StackSource> {
  const name = nameOfReference(open.document, reference) ?? 'picture';
  const layer = findLayer(open.document, referencedLayer(reference));
  const bounds = layer && (await open.currentPlan()).layers.get(layer.id);
  return bounds ? { name, layer: showingOnly(open.document, layer, bounds) } : { name };
}

/** A saved project is used where it is, so that a later run sees what was saved since. */
function templateFrom(open: OpenDocument): StackSource {
  const file = documentFiles.get(open);
  const isSaved = file && kindOfPath(file.name) === 'project' && !open.modified;
  const name = open.name.replace(/(?<=.)\.[^.]*$/, '');
  return { name: `${name}.lozenge`, template: isSaved ? file.grant : open.document };
}

function useAsTemplate(open: OpenDocument): Promise<void> {
  return host.request('batch.open', {
    recipe: formatRecipe({ ...recipeOf([]), read: { template: 'design' } }, 0),
    off: [],
    leftOut: stepsForOwnPhoto(open.document),
    sources: { design: templateFrom(open) },
  });
}

async function processFolder(active: OpenDocument | undefined): Promise<void> {
  if (active && markedPhotoLayer(active.document)) return useAsTemplate(active);
  // A folder's picture has its edits beside it, and the recipe would make them a second time.
  const open = active && !folderPictures.has(active) ? active : undefined;
  const plan = await open?.currentPlan().catch(() => undefined);
  const { steps, leftOut, isDesign } = open
    ? editsForOtherPictures(open.document, open.layer, plan)
    : { steps: [], leftOut: [], isDesign: false };
  if (open && isDesign && photoLayerOf(open.document)) return useAsTemplate(open);
  const off = steps.flatMap(({ enabled }, place) => (enabled ? [] : [place]));
  const recipe = recipeOf(steps);
  const sources: Record<string, StackSource> = {};
  for (const reference of referencesOf(recipe)) {
    if (open) sources[reference] = await sourceFor(open, reference);
  }
  await host.request('batch.open', {
    recipe: formatRecipe(recipe, 0),
    off,
    leftOut: [...leftOut],
    sources,
  });
}

/** For the editor's window. Everything else in this folder runs in the Batch window. */
export function batchCommands(workspace: Workspace): CommandHandlers {
  async function run(): Promise<void> {
    const { active } = workspace;
    await folders.current?.flush();
    await processFolder(active);
  }
  return { 'batch.processFolder': { run } };
}
