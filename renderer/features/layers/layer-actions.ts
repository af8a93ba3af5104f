import { explain } from '@shared/base/errors';
import type { LayerBlendMode } from '@shared/pixels/color/blend-modes';
import {
  createAdjustment,
  createBlankLayer,
  createLayer,
  withImage,
} from '@shared/document/create';
import type { Layer } from '@shared/document/layer';
import { addLayer, changeLayer, copyOfLayer, freezeCanvas } from '@shared/document/layer-edits';
import { isUnaltered } from '@shared/document/layer-edits';
import { replaceLayer, type LayerPlace } from '@shared/document/layer-edits';
import { allLayers, childrenOf, findLayer, updateLayer } from '@shared/document/layer-tree';
import type { LayerBase } from '@shared/document/layer-base';
import { closingUp, countingOn } from '@shared/document/markers';
import { createLayerMask } from '@shared/document/mask-edits';
import { layersUsedBy } from '@shared/document/references';
import { gathered, groupOf, moveLayers, putInGroup } from '@shared/document/several-layers';
import { removeLayers } from '@shared/document/several-layers';
import { anchored } from '@shared/base/geometry/anchor';
import type { Point, Rect } from '@shared/base/geometry/rect';
import { unusedName } from '@shared/base/strings/unused-name';
import type { Operation } from '@shared/operations/declaring/operation';
import type { ImportedFile } from '@shared/protocol/files';
import { toasts } from '../../ui/toasts.svelte';
import type { Change, OpenDocument } from '../../editor/open-document.svelte';
import { chooseStep, withStack } from '../operations/stack-actions';

/** What the menu and the history call doing something to the selected layers. */
export function forSelected({ layers }: OpenDocument, verb: string): string {
  return `${verb} ${layers.length > 1 ? 'Layers' : 'Layer'}`;
}

/** Above the selected layer, and by default centred on the canvas. */
export async function addImageLayer(
  open: OpenDocument,
  image: ImportedFile,
  label = 'Add Layer',
  at?: Point,
): Promise<void> {
  const canvas = await open.currentPlan();
  const { x, y } = anchored(image.description, canvas, 'center');
  const layer = createLayer(image, { x: at?.x ?? canvas.x + x, y: at?.y ?? canvas.y + y });
  open.edit(label, (document) =>
    addLayer(withImage(document, image), layer, canvas, open.layer.id),
  );
  open.select(layer.id);
}

export async function addImageLayers(
  open: OpenDocument,
  images: readonly ImportedFile[],
): Promise<void> {
  for (const image of images) {
    await addImageLayer(open, image);
    for (const notice of image.notices)
      toasts.inform(`${image.name}: ${explain(notice, 'window')}`);
  }
}

/** Puts the layer that `create` makes for the canvas above the selected one, and selects it. */
async function addAbove(
  open: OpenDocument,
  label: string,
  create: (canvas: Rect) => Layer,
): Promise<void> {
  const canvas = await open.currentPlan();
  const layer = create(canvas);
  open.edit(label, (document) => addLayer(document, layer, canvas, open.layer.id));
  open.select(layer.id);
}

/** The copies go above the highest of the layers. */
export async function duplicateLayers(open: OpenDocument): Promise<void> {
  const canvas = await open.currentPlan();
  const { layers } = open;
  const together = gathered(open.document, layers);
  const copies = countingOn(
    open.document,
    (together.clipped ? layers : together.layers).map(copyOfLayer),
  );
  open.edit(forSelected(open, 'Duplicate'), (document) =>
    copies.reduceRight((rest, copy) => addLayer(rest, copy, canvas, layers.at(-1)?.id), document),
  );
  open.selectLayers(copies.map(({ id }) => id));
}

export function addBlankLayer(open: OpenDocument): Promise<void> {
  return addAbove(open, 'New Layer', (canvas) =>
    createBlankLayer(unusedName('Layer', allLayers(open.document.layers)), canvas),
  );
}

/** The selection becomes its mask. */
export async function addAdjustmentLayer(open: OpenDocument, operation: Operation): Promise<void> {
  const canvas = await open.currentPlan();
  const step = await chooseStep(open, operation, canvas);
  if (!step) return;
  const layer = createAdjustment(operation.title, []);
  open.edit(`New ${operation.title} Layer`, ({ selection, ...document }) => {
    const masked = selection ? { ...layer, mask: createLayerMask(layer, selection) } : layer;
    return withStack(addLayer(document, masked, canvas, open.layer.id), layer.id, [step]);
  });
  open.select(layer.id, step.id);
}

export async function groupLayers(open: OpenDocument): Promise<void> {
  const canvas = await open.currentPlan();
  const name = unusedName('Group', allLayers(open.document.layers));
  const group = groupOf(open.document, open.layers, name);
  open.edit(forSelected(open, 'Group'), (document) =>
    putInGroup(freezeCanvas(document, canvas), group),
  );
  if (findLayer(open.document, group.id)) open.select(group.id);
}

export function ungroupLayer(open: OpenDocument): void {
  const { layers } = open;
  const groups = layers.filter((layer) => childrenOf(layer).length > 0);
  open.edit('Ungroup', (document) =>
    groups.reduce((rest, group) => replaceLayer(rest, group.id, childrenOf(group)), document),
  );
  if (groups.some(({ id }) => findLayer(open.document, id))) return;
  const freed = layers.flatMap((layer) => (groups.includes(layer) ? childrenOf(layer) : layer));
  open.selectLayers(freed.map(({ id }) => id));
  const hasOwnLook = (group: Layer): boolean =>
    !isUnaltered(group) || group.opacity < 1 || group.blend !== 'normal' || !!group.styling;
  if (groups.some(hasOwnLook))
    toasts.inform(
      'The group’s own opacity, blend mode, mask, effects and operations went with it.',
    );
}

/** The same change to each of the selected layers, and not to those within a selected group. */
export function eachSelected({ layers }: OpenDocument, change: (layer: Layer) => Layer): Change {
  return (document) => layers.reduce((rest, { id }) => updateLayer(rest, id, change), document);
}

export function changeSelected(
  open: OpenDocument,
  label: string,
  changes: Partial<Omit<LayerBase, 'id'>>,
): void {
  open.edit(label, (document) =>
    open.layerIds.reduce((rest, id) => changeLayer(rest, id, changes), document),
  );
}

export function setBlend(open: OpenDocument, mode: LayerBlendMode | 'pass-through'): void {
  const passThrough = mode === 'pass-through';
  const blend = passThrough ? 'normal' : mode;
  open.edit(
    'Blend Mode',
    eachSelected(open, (layer) =>
      layer.kind === 'group' ? { ...layer, blend, passThrough } : { ...layer, blend },
    ),
  );
}

export function deleteLayers(open: OpenDocument): void {
  const { layers } = open;
  const before = allLayers(open.document.layers);
  open.edit(forSelected(open, 'Delete'), (document) =>
    closingUp(document, removeLayers(document, layers)),
  );
  const left = new Set(allLayers(open.document.layers).map(({ id }) => id));
  const [lowest] = layers;
  if (!lowest || left.has(lowest.id)) return;
  const below = before.slice(0, before.indexOf(lowest)).findLast(({ id }) => left.has(id));
  open.select(below?.id ?? [...left][0] ?? lowest.id);
  const used = before.filter(({ id }) => left.has(id)).flatMap((other) => layersUsedBy(other));
  for (const layer of layers.filter(({ id }) => used.includes(id))) {
    const outcome =
      layer.kind === 'image' && isUnaltered(layer)
        ? 'now use its original file'
        : 'are switched off';
    toasts.inform(`Operations that used the layer “${layer.name}” ${outcome}.`);
  }
}

export function placeLayers(open: OpenDocument, place: LayerPlace | undefined): void {
  const { layers } = open;
  if (place) open.edit('Reorder Layers', (document) => moveLayers(document, layers, place));
}

export function toggleLayer(open: OpenDocument, { id, visible }: Layer): void {
  open.edit(visible ? 'Hide Layer' : 'Show Layer', (document) =>
    changeLayer(document, id, { visible: !visible }),
  );
}

export function renameLayer(open: OpenDocument, { id }: Layer, typed: string): void {
  const name = typed.trim();
  if (name) open.edit('Rename Layer', (document) => changeLayer(document, id, { name }));
}
