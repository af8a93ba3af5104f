import { chain, translation } from '../base/geometry/affine';
import { anchored, type Anchor } from '../base/geometry/anchor';
import { scaling } from '../base/geometry/projection';
import { rectOf, sameSize, sizeOf, type Rect, type Size } from '../base/geometry/rect';
import { checkSize } from '../imaging/plans/plan';
import type { Document } from '../document/document';
import { isContent } from '../document/layer';
import { setSteps } from '../document/layer-edits';
import { transformLayers } from '../document/layer-geometry';
import { mapLayers } from '../document/layer-tree';
import { createStep, withScaledDistances } from '../document/step-edits';
import { isOperationStep } from '../document/step';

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

/** Scales every layer with the canvas. Each keeps its original, so nothing is lost. */
export function resizeImage(document: Document, canvas: Rect, size: Size): Document {
  checkSize(size, 'The image');
  if (sameSize(canvas, size)) return document;
  const unselected = { ...document, selection: undefined };
  const [only] = document.layers;
  if (document.canvas === 'layer' && only && !only.transform && !only.locked) {
    // As a step, it lets the steps that follow count in the new pixels.
    const values = { ...sizeOf(size), fit: 'stretch', enlarge: true };
    return setSteps(unselected, only.id, [...only.steps, createStep({ op: 'resize', values })]);
  }
  const factors = { width: size.width / canvas.width, height: size.height / canvas.height };
  const matrix = chain(translation(-canvas.x, -canvas.y), scaling(factors.width, factors.height));
  // The steps of groups and adjustments work on the canvas's pixels, which no transform reaches.
  const layers = mapLayers(transformLayers(document.layers, matrix), (layer) =>
    isContent(layer)
      ? layer
      : {
          ...layer,
          steps: layer.steps.map((step) =>
            isOperationStep(step) ? withScaledDistances(step, factors) : step,
          ),
        },
  );
  return { ...unselected, canvas: rectOf(size), layers };
}
