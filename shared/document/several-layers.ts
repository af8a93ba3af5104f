import { createGroup } from './create';
import type { Document } from './document';
import type { GroupLayer, Layer } from './layer';
import { moveLayer, nextPlace, removeLayer, type LayerPlace } from './layer-edits';
import { allLayers, childrenOf, clippingRuns, editSiblings, findLayer } from './layer-tree';
import { mapLayers, siblingsOf, type ClippingRun } from './layer-tree';
import { removeItem } from '../base/list';

/** The layers with these ids, from the bottom up. One whose group is among them goes with the group. */
export function outermost(layers: readonly Layer[], ids: readonly string[]): Layer[] {
  return layers.flatMap((layer) =>
    ids.includes(layer.id) ? [layer] : outermost(childrenOf(layer), ids),
  );
}

/** No layer of a document has an empty id. */
const BUNDLE = '';

/** One thing to move or transform: the only layer, or a group of them that is in no document. */
export function bundled(layers: readonly Layer[]): Layer {
  const [only, ...others] = layers;
  return only && others.length === 0 ? only : { ...createGroup('', layers), id: BUNDLE };
}

function isBundle(layer: Layer): layer is GroupLayer & { id: typeof BUNDLE } {
  return layer.id === BUNDLE;
}

/** Puts a layer, or each of a bundle, in the place of the one with its id. */
export function withLayers(document: Document, next: Layer): Document {
  const changed = new Map((isBundle(next) ? next.layers : [next]).map((one) => [one.id, one]));
  const layers = mapLayers(document.layers, (layer) => changed.get(layer.id) ?? layer);
  return { ...document, layers };
}

function runOf(document: Document, { id }: Layer): ClippingRun | undefined {
  return clippingRuns(siblingsOf(document, id)).find(({ base, clipped }) =>
    [base, ...clipped].some((layer) => layer.id === id),
  );
}

/** The layers, and those that are clipped to them, which would otherwise be left on another base. */
export function withClipped(document: Document, layers: readonly Layer[]): Layer[] {
  const ids = layers.flatMap((layer) => {
    const run = runOf(document, layer);
    return [layer, ...(run?.base.id === layer.id ? run.clipped : [])].map(({ id }) => id);
  });
  return outermost(document.layers, ids);
}

interface Gathered {
  /** Each is clipped only if its base is among them. */
  readonly layers: Layer[];
  /** Whether they were all clipped to one other layer, as the whole then should be. */
  readonly clipped: boolean;
}

/** What layers from anywhere in the document become when they are put together. */
export function gathered(document: Document, layers: readonly Layer[]): Gathered {
  const bases = layers.map((layer) => runOf(document, layer)?.base.id);
  const isAmong = (base: string | undefined): boolean => layers.some(({ id }) => id === base);
  return {
    layers: layers.map((layer, index) => ({
      ...layer,
      clipped: bases[index] !== layer.id && isAmong(bases[index]),
    })),
    clipped: bases.every((base) => base === bases[0] && !isAmong(base)),
  };
}

export function groupOf(document: Document, layers: readonly Layer[], name: string): GroupLayer {
  const inside = gathered(document, layers.length > 1 ? withClipped(document, layers) : layers);
  return { ...createGroup(name, inside.layers), clipped: inside.clipped };
}

/** The group takes the place of the highest of its layers, and the others leave theirs. */
export function putInGroup(document: Document, group: GroupLayer): Document {
  return group.layers.reduce(
    (rest, layer) =>
      editSiblings(rest, layer.id, (siblings, index) =>
        layer === group.layers.at(-1)
          ? siblings.with(index, group)
          : removeItem(siblings, layer.id),
      ),
    document,
  );
}

/** Nothing happens if none would be left: a document always has a layer. */
export function removeLayers(document: Document, layers: readonly Layer[]): Document {
  if (document.layers.every((layer) => layers.some(({ id }) => id === layer.id))) return document;
  return layers.reduce((rest, { id }) => removeLayer(rest, id), document);
}

/** They keep their order. Nothing happens if the place is among them. */
export function moveLayers(
  document: Document,
  layers: readonly Layer[],
  place: LayerPlace,
): Document {
  if (findLayer({ layers }, place.id)) return document;
  const inTurn = place.side === 'above' ? layers.toReversed() : layers;
  return inTurn.reduce((rest, { id }) => moveLayer(rest, id, place), document);
}

/** Each goes one place up or down, without passing another of them. */
export function shiftLayers(
  document: Document,
  layers: readonly Layer[],
  side: 'above' | 'below',
): Document {
  const moving = new Set(allLayers(layers).map(({ id }) => id));
  return (side === 'above' ? layers.toReversed() : layers).reduce((rest, { id }) => {
    const place = nextPlace(rest, id, side);
    return place && !moving.has(place.id) ? moveLayer(rest, id, place) : rest;
  }, document);
}
