import { isContent } from '@shared/document/layer';
import { allLayers } from '@shared/document/layer-tree';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { hasSelection } from './select-commands';
import type { Tool } from './tool';
import { isObject } from './transform/picking';
import TransformOverlay from './transform/TransformOverlay.svelte';

/**
 * Whether Delete on the canvas means the selected layers: the tool handles layers, and they are things
 * on the picture, such as text or a logo. It never means the photo itself.
 */
export function holdsObjects(open: OpenDocument, tool: Tool): boolean {
  if (tool.overlay !== TransformOverlay || hasSelection(open) || open.step) return false;
  const contents = allLayers(open.layers).filter(isContent);
  return contents.length > 0 && contents.every((layer) => !layer.visible || isObject(open, layer));
}
