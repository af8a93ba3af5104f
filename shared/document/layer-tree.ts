import { hasLimits } from '../pixels/color/blend-limits';
import type { Document } from './document';
import { isStyled } from './effects/styling';
import type { GroupLayer, Layer } from './layer';

type Tree = Pick<Document, 'layers'>;

export function childrenOf(layer: Layer): readonly Layer[] {
  return layer.kind === 'group' ? layer.layers : [];
}

/** From the bottom up, with each group after what it holds. */
export function allLayers(layers: readonly Layer[]): Layer[] {
  return layers.flatMap((layer) => [...allLayers(childrenOf(layer)), layer]);
}

export function findLayer({ layers }: Tree, id: string | undefined): Layer | undefined {
  return allLayers(layers).find((layer) => layer.id === id);
}

/** The groups around a layer, from the innermost out. */
export function ancestorsOf({ layers }: Tree, id: string): GroupLayer[] {
  const outer = layers.find((layer) => layer.kind === 'group' && findLayer(layer, id));
  return outer?.kind === 'group' ? [...ancestorsOf(outer, id), outer] : [];
}

export function parentOf(tree: Tree, id: string): GroupLayer | undefined {
  return ancestorsOf(tree, id)[0];
}

/** The list that the layer is in, itself included. */
export function siblingsOf(tree: Tree, id: string): readonly Layer[] {
  return (parentOf(tree, id) ?? tree).layers;
}

/** Whether the layer or a group around it is locked. */
export function isLocked(tree: Tree, { id, locked }: Layer): boolean {
  return locked || ancestorsOf(tree, id).some((group) => group.locked);
}

/** Changes every layer, a group after what it holds. What does not change is shared. */
export function mapLayers(
  layers: readonly Layer[],
  change: (layer: Layer) => Layer,
): readonly Layer[] {
  const mapped = layers.map((layer) => {
    if (layer.kind !== 'group') return change(layer);
    const inner = mapLayers(layer.layers, change);
    return change(inner === layer.layers ? layer : { ...layer, layers: inner });
  });
  return mapped.every((layer, index) => layer === layers[index]) ? layers : mapped;
}

export function updateLayer(
  document: Document,
  id: string,
  change: (layer: Layer) => Layer,
): Document {
  const layers = mapLayers(document.layers, (layer) => (layer.id === id ? change(layer) : layer));
  return { ...document, layers };
}

/** Replaces the list that a layer is in. `change` is given its index too. */
export function editSiblings(
  document: Document,
  id: string,
  change: (siblings: readonly Layer[], index: number) => readonly Layer[],
): Document {
  const parent = parentOf(document, id);
  const siblings = (parent ?? document).layers;
  const index = siblings.findIndex((layer) => layer.id === id);
  if (index < 0) return document;
  const layers = change(siblings, index);
  return parent
    ? updateLayer(document, parent.id, () => ({ ...parent, layers }))
    : { ...document, layers };
}

/** A layer with those that are clipped to it. */
export interface ClippingRun {
  readonly base: Layer;
  readonly clipped: Layer[];
}

/** An adjustment has no pixels to clip to. One from a Photoshop file may lend its mask instead. */
function takesClipped({ kind, styling }: Layer): boolean {
  return kind !== 'adjustment' || styling?.clipsApart === true;
}

/** A layer with nothing to be clipped to, as at the bottom, is not clipped. */
export function clippingRuns(layers: readonly Layer[]): ClippingRun[] {
  const runs: ClippingRun[] = [];
  for (const layer of layers) {
    const last = runs.at(-1);
    if (layer.clipped && last && takesClipped(last.base)) last.clipped.push(layer);
    else runs.push({ base: layer, clipped: [] });
  }
  return runs;
}

/** Whether the base of a run is a group whose layers blend with what is below it. */
export function passesThrough({ base, clipped }: ClippingRun): boolean {
  return (
    base.kind === 'group' &&
    base.passThrough &&
    !isStyled(base) &&
    !base.steps.some(({ enabled }) => enabled) &&
    !clipped.some(({ visible }) => visible)
  );
}

/**
 * Whether it is a group that cannot pass through as a whole, for the sake of its styling, and has
 * layers whose blend modes still reach what is below it. An adjustment in it rules that out.
 */
export function blendsThrough(group: Layer): boolean {
  const { styling } = group;
  if (group.kind !== 'group' || !group.passThrough || !styling) return false;
  if (styling.knockout || hasLimits(styling) || hasEnabledSteps(group)) return false;
  const reaching = (layers: readonly Layer[]): Layer[] =>
    clippingRuns(layers)
      .filter(({ base }) => base.visible)
      .flatMap((run) => (passesThrough(run) ? reaching(childrenOf(run.base)) : run.base));
  const layers = reaching(group.layers);
  return (
    layers.some(({ blend }) => blend !== 'normal') &&
    layers.every(({ kind }) => kind !== 'adjustment')
  );
}

/** Whether the layers that are clipped to the base blend with the picture so far. */
export function clipsApart({ base, clipped }: ClippingRun): boolean {
  return base.styling?.clipsApart === true && clipped.some(({ visible }) => visible);
}

export function canBeClipped(tree: Tree, { id }: Layer): boolean {
  const siblings = siblingsOf(tree, id);
  const below = siblings.slice(
    0,
    siblings.findIndex((layer) => layer.id === id),
  );
  const base = clippingRuns(below).at(-1)?.base;
  return base !== undefined && takesClipped(base);
}

export function hasEnabledSteps({ steps }: Layer): boolean {
  return steps.some(({ enabled }) => enabled);
}
