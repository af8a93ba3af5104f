import { createBlankLayer, createGroup } from '../document/create';
import type { Document } from '../document/document';
import type { Rect } from '../base/geometry/rect';

/**
 * The same picture, laid over nothing. Every export drops the colour that edits hid. This drops
 * what lies under a source's own transparency too, because the source is no longer only moved.
 */
export function withoutHiddenColors(document: Document, { x, y, width, height }: Rect): Document {
  const canvas = { x, y, width, height };
  const picture = { ...createGroup('Picture', document.layers), passThrough: false };
  return { ...document, canvas, layers: [createBlankLayer('Nothing', canvas), picture] };
}
