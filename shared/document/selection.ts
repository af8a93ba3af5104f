import type { Document } from './document';
import type { Rect } from '../base/geometry/rect';
import { maskBounds } from './marks/bounds';
import { maskOfShape, withPart, type CombineMode, type Mask } from './marks/mask';
import type { MaskShape } from './marks/parts';

export type SelectionMode = 'replace' | CombineMode;

/** A selection that plainly holds nothing of the canvas is no selection. */
export function withSelection(document: Document, mask: Mask | undefined, canvas: Rect): Document {
  return { ...document, selection: mask && maskBounds(mask, canvas) ? mask : undefined };
}

export function selectShape(
  document: Document,
  shape: MaskShape,
  mode: SelectionMode,
  canvas: Rect,
): Document {
  const { selection } = document;
  if (!selection && mode === 'subtract') return document;
  const combined =
    selection && mode !== 'replace' ? withPart(selection, { ...shape, mode }) : maskOfShape(shape);
  return withSelection(document, combined, canvas);
}
