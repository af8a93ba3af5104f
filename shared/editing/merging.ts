import { enclose, type Rect } from '../base/geometry/rect';
import { newId } from '../base/list';
import { createGroup, layerDefaults } from '../document/create';
import type { Document } from '../document/document';
import { rebasedStyling, styledBounds } from '../document/effects/styling';
import type { Layer } from '../document/layer';
import { replaceLayer } from '../document/layer-edits';
import { allLayers, ancestorsOf, editSiblings, siblingsOf } from '../document/layer-tree';
import type { LayerBase } from '../document/layer-base';
import { isRedacted, redactionsOf, redactionsOver } from '../document/redactions';
import { originalSource } from '../document/references';
import { gathered, withClipped } from '../document/several-layers';

/** Layers that are to become one picture. */
export interface Merge {
  /** The result takes the place of the first. */
  readonly replaced: readonly [Layer, ...Layer[]];
  /** The same, without what the result will go on doing for itself. */
  readonly drawn: readonly Layer[];
  /** What the result takes over. */
  readonly kept: Partial<Omit<LayerBase, 'offset'>>;
}

function appearanceOf({ id, name, visible, clipped, blend, opacity }: Layer): Merge['kept'] {
  return { id, name, visible, clipped, blend, opacity };
}

function plain(layer: Layer): Layer {
  return { ...layer, visible: true, clipped: false, blend: 'normal', opacity: 1 };
}

/** Makes plain pixels of one layer, or of a group. Its own effects stay editable. */
export function rasterising(layer: Layer): Merge | undefined {
  if (layer.kind === 'adjustment') return undefined;
  const { styling, ...bare } = layer;
  return {
    replaced: [layer],
    drawn: [plain(bare)],
    kept: { ...appearanceOf(layer), ...(styling && { styling }) },
  };
}

/** Undefined unless both layers show, and the lower has pixels. */
export function mergingDown(document: Document, upper: Layer): Merge | undefined {
  const siblings = siblingsOf(document, upper.id);
  const lower = siblings[siblings.indexOf(upper) - 1];
  if (!lower?.visible || !upper.visible || lower.kind === 'adjustment') return undefined;
  // The base's opacity fades what is clipped to it too, so it can stay a setting.
  const onLower = upper.clipped && !lower.clipped;
  // So can its effects, which lie over what is clipped.
  const styling = onLower ? lower.styling : undefined;
  return {
    replaced: [lower, upper],
    drawn: [
      { ...plain(lower), ...(onLower ? { styling: undefined } : { opacity: lower.opacity }) },
      { ...upper, clipped: onLower },
    ],
    kept: {
      ...appearanceOf(lower),
      clipped: lower.clipped && upper.clipped,
      opacity: onLower ? lower.opacity : 1,
      ...(styling && { styling }),
    },
  };
}

/** Those of the layers that show, with what is clipped to them, in the place of the highest. */
export function mergingTogether(document: Document, selected: readonly Layer[]): Merge | undefined {
  const shows = (layer: Layer): boolean =>
    [layer, ...ancestorsOf(document, layer.id)].every(({ visible }) => visible);
  const shown = withClipped(document, selected.filter(shows)).filter(shows);
  const [highest, ...others] = shown.toReversed();
  const { layers, clipped } = gathered(document, shown);
  const [lowest, ...above] = layers;
  if (!highest || !lowest || above.length === 0 || lowest.kind === 'adjustment') return undefined;
  const blend = above.every((layer) => layer.clipped || layer.blend === lowest.blend)
    ? lowest.blend
    : 'normal';
  return {
    replaced: [highest, ...others],
    drawn: layers,
    kept: { id: highest.id, name: highest.name, clipped, blend },
  };
}

export function flattening({ layers }: Document): Merge | undefined {
  const [lowest, ...others] = layers;
  return lowest && { replaced: [lowest, ...others], drawn: layers, kept: { name: lowest.name } };
}

/** What the drawn layers cover, given each layer's bounds by its id. */
export function mergedBounds({ drawn }: Merge, bounds: ReadonlyMap<string, Rect>): Rect {
  return enclose(
    drawn.flatMap((layer) => {
      const own = !layer.clipped && bounds.get(layer.id);
      return own ? styledBounds(layer, own) : [];
    }),
  );
}

function without(document: Document, layers: readonly Layer[]): Document {
  return layers.reduce(
    (rest, { id }) => editSiblings(rest, id, (siblings, index) => siblings.toSpliced(index, 1)),
    document,
  );
}

/** Shows the merge alone. The other layers stay in it, hidden, for the steps that read them. */
export function documentOfMerge(document: Document, merge: Merge, canvas: Rect): Document {
  const others = {
    ...createGroup('Others', without(document, merge.replaced).layers),
    visible: false,
  };
  return { ...document, canvas, layers: [others, ...merge.drawn] };
}

/** The merge's redactions that still have something to hide, in layers that are no part of it. */
function stillNeeded(document: Document, merged: readonly Layer[]): Layer[] {
  const over = redactionsOver(document);
  const rest = allLayers(without(document, merged).layers).filter(({ kind }) => kind !== 'group');
  const needed = new Set(rest.flatMap(({ id }) => over.get(id) ?? []));
  return redactionsOf({ layers: merged })
    .filter((redaction) => needed.has(redaction))
    .map((redaction) => ({ ...redaction, id: newId() }));
}

/** Puts the rendered picture, which covers `bounds`, in the place of the layers. */
export function applyMerge(
  document: Document,
  { replaced: [first, ...others], kept }: Merge,
  source: string,
  { x, y }: Rect,
): Document {
  const styling = kept.styling && { styling: rebasedStyling(kept.styling, first.offset, { x, y }) };
  const layer: Layer = {
    ...layerDefaults(first.name, { x, y }),
    ...kept,
    ...styling,
    kind: 'image',
    source,
  };
  const merged = replaceLayer(
    others.reduce((rest, { id }) => replaceLayer(rest, id, []), document),
    first.id,
    [layer, ...stillNeeded(document, [first, ...others])],
  );
  const listed = { [source]: { name: layer.name } };
  // The picture carries the original's metadata, so it takes over if the original has gone.
  const assets =
    originalSource(merged) === originalSource(document)
      ? { ...merged.assets, ...listed }
      : { ...listed, ...merged.assets };
  // What is kept of a Photoshop file may show what has now been erased.
  const erases = isRedacted({ layers: [first, ...others] });
  return { ...merged, assets, ...(erases && { remnant: undefined }) };
}
