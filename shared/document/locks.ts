import type { Document } from './document';
import type { Layer } from './layer';
import { allLayers, childrenOf, isLocked } from './layer-tree';
import { sameData } from '../base/same-data';

/** What a lock protects. A group's layers are checked one by one, so their ids stand for them. */
function guarded(layer: Layer): unknown {
  const layers = childrenOf(layer).map(({ id }) => id);
  return { ...layer, layers, name: '', visible: true, locked: true };
}

/** The locked layer that an edit would change or remove. A change of canvas applies to them all. */
export function brokenLock(before: Document, after: Document): Layer | undefined {
  if (after.canvas !== 'layer' && !sameData(before.canvas, after.canvas)) return undefined;
  const now = new Map(allLayers(after.layers).map((layer) => [layer.id, layer]));
  return allLayers(before.layers).find((layer) => {
    const changed = now.get(layer.id);
    if (changed === layer || !isLocked(before, layer)) return false;
    return !changed || !sameData(guarded(layer), guarded(changed));
  });
}
