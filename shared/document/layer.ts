import { CONTENT_KINDS, type ContentLayer } from './kinds';
import type { ContentKind, Handles } from './kinds/kind';
import type { LayerBase } from './layer-base';

/** The layers inside are placed in the document, not relative to the group. */
export interface GroupLayer extends LayerBase {
  readonly kind: 'group';
  /** Its layers blend with those below the group, as long as it has no steps and no clipping. */
  readonly passThrough: boolean;
  /** From the bottom up. */
  readonly layers: readonly Layer[];
}

/** Its steps work on everything below it. */
export interface AdjustmentLayer extends LayerBase {
  readonly kind: 'adjustment';
}

export type Layer = ContentLayer | GroupLayer | AdjustmentLayer;

/** Whether the layer has pixels of its own. */
export function isContent(layer: Layer): layer is ContentLayer {
  return layer.kind !== 'group' && layer.kind !== 'adjustment';
}

export function contentKindOf(layer: ContentLayer): Omit<ContentKind<ContentLayer>, 'fields'> {
  return CONTENT_KINDS[layer.kind];
}

/** What users call a layer that is drawn from settings, such as "text". Undefined for the others. */
export function drawnAs(layer: Layer): string | undefined {
  return isContent(layer) ? contentKindOf(layer).drawnAs : undefined;
}

export function handlesOf(layer: Layer): Handles {
  return (isContent(layer) && contentKindOf(layer).handles?.(layer)) || {};
}

/** Its own, or one that limits a step. */
export function hasMasks(layer: Layer): boolean {
  return [layer, ...layer.steps].some(({ mask }) => mask !== undefined);
}
