import type { Document } from './document';
import type { RedactionLayer } from './kinds/redaction';
import type { Layer } from './layer';
import { allLayers, childrenOf } from './layer-tree';

type Tree = Pick<Document, 'layers'>;

/** From the bottom up, with each group after what it holds. */
function visibleLayers(layers: readonly Layer[]): Layer[] {
  return layers.flatMap((layer) =>
    layer.visible ? [...visibleLayers(childrenOf(layer)), layer] : [],
  );
}

/** Those in force. Only its eye, or that of a group around it, switches one off. */
export function redactionsOf({ layers }: Tree): RedactionLayer[] {
  return visibleLayers(layers).filter((layer) => layer.kind === 'redaction');
}

export function isRedacted(tree: Tree): boolean {
  return redactionsOf(tree).length > 0;
}

/**
 * By layer id, the redactions that apply to it: those above it, or all of them if it does not show,
 * since nobody can then see what it holds.
 */
export function redactionsOver(tree: Tree): Map<string, RedactionLayer[]> {
  const all = redactionsOf(tree);
  const over = new Map<string, RedactionLayer[]>();
  if (all.length === 0) return over;
  const faded = allLayers(allLayers(tree.layers).filter(({ opacity }) => opacity === 0));
  const shown = new Set(visibleLayers(tree.layers));
  for (const layer of faded) shown.delete(layer);
  let above = all;
  for (const layer of allLayers(tree.layers)) {
    if (layer.kind === 'redaction') above = above.filter((other) => other !== layer);
    else over.set(layer.id, shown.has(layer) ? above : all);
  }
  return over;
}
