import { chain, translation } from '../base/geometry/affine';
import { anchored, type Anchor } from '../base/geometry/anchor';
import { scaling } from '../base/geometry/projection';
import { area, rectOf, sameSize, sizeOf, type Rect, type Size } from '../base/geometry/rect';
import { checkSize } from '../imaging/plans/plan';
import type { Document } from '../document/document';
import { scaledStyling } from '../document/effects/styling';
import { carriedGuides } from '../document/guides';
import type { Layer } from '../document/layer';
import { changeLayer, setSteps } from '../document/layer-edits';
import { createStep } from '../document/step-edits';
import { carryLayers } from './carrying';

/** Shows more or less of the layers, none of which changes. `canvas` is the present one. */
export function resizeCanvas(
  document: Document,
  canvas: Rect,
  size: Size,
  anchor: Anchor,
): Document {
  checkSize(size, 'The canvas');
  if (sameSize(canvas, size)) return document;
  const { x, y } = anchored(canvas, size, anchor);
  return { ...document, canvas: { x: canvas.x - x, y: canvas.y - y, ...sizeOf(size) } };
}

/**
 * Scales every layer with the canvas. Each keeps its original, so nothing is lost. A `photo` that is
 * the canvas gets a step, and the rest is left to `followGeometry`.
 */
export function resizeImage(document: Document, canvas: Rect, size: Size, photo?: Layer): Document {
  checkSize(size, 'The image');
  if (sameSize(canvas, size)) return document;
  const unselected = { ...document, selection: undefined };
  if (photo) {
    // As a step, it lets the steps that follow count in the new pixels.
    const values = { ...sizeOf(size), fit: 'stretch', enlarge: true };
    const factor = Math.sqrt(area(size) / area(canvas));
    const styling = photo.styling && scaledStyling(photo.styling, factor);
    const styled = styling ? changeLayer(unselected, photo.id, { styling }) : unselected;
    return setSteps(styled, photo.id, [...photo.steps, createStep({ op: 'resize', values })]);
  }
  const factors = { width: size.width / canvas.width, height: size.height / canvas.height };
  const matrix = chain(translation(-canvas.x, -canvas.y), scaling(factors.width, factors.height));
  return {
    ...unselected,
    canvas: rectOf(size),
    layers: carryLayers(document.layers, matrix),
    guides: carriedGuides(document, matrix, canvas),
  };
}
