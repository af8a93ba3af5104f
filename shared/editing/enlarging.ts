import { applyAffine, chain } from '../base/geometry/affine';
import { invert } from '../base/geometry/matrix';
import { scaling } from '../base/geometry/projection';
import { wholePoint, type Rect, type Size } from '../base/geometry/rect';
import { extensionOf } from '../base/strings/extension';
import type { Document } from '../document/document';
import { contentKindOf, isContent, type Layer } from '../document/layer';
import { layerMatrix, transformLayer } from '../document/layer-geometry';
import { allLayers, findLayer, mapLayers } from '../document/layer-tree';
import { isOperationStep } from '../document/step';
import { MAX_STROKE_WIDTH } from '../imaging/shapes/shape';
import { MAX_PIXELS, MAX_SIDE } from '../pixels/pixels';
import { resizeImage } from './canvas-edits';

/** Undefined if the layer's pixels have to be resampled. */
function magnified(layer: Layer, factor: number): Layer | undefined {
  // A redaction keeps its exact edges by its transform. Masks and steps count in the layer's pixels.
  if (!isContent(layer) || layer.kind === 'redaction' || layer.mask || layer.steps.length > 0)
    return undefined;
  const drawn = contentKindOf(layer).resized?.(layer, { x: factor, y: factor });
  if (drawn?.kind !== 'shape') return drawn;
  // Its handles leave these as they are.
  const strokeWidth = Math.min(drawn.strokeWidth * factor, MAX_STROKE_WIDTH);
  return { ...drawn, strokeWidth, radius: drawn.radius * factor };
}

function gainsFromIt({ assets }: Document, layer: Layer): boolean {
  if (layer.kind !== 'image') return magnified(layer, 2) !== undefined;
  return /^\.svgz?$/i.test(extensionOf(assets[layer.source]?.name ?? ''));
}

/** A kernel counts in the canvas's pixels, and nothing says how to scale it. */
function needsOwnSize(layer: Layer): boolean {
  const steps = isContent(layer) ? [] : layer.steps.filter(isOperationStep);
  return steps.some(({ op, enabled }) => enabled && op === 'kernel');
}

/**
 * The same picture at a larger size, with its text, shapes and drawings as sharp as if they had been
 * made so. Undefined if enlarging its pixels is as good.
 */
export function drawnLarger(document: Document, canvas: Rect, size: Size): Document | undefined {
  const all = allLayers(document.layers);
  const fits =
    Math.max(size.width, size.height) <= MAX_SIDE && size.width * size.height <= MAX_PIXELS;
  if (!fits || all.some(needsOwnSize) || !all.some((layer) => gainsFromIt(document, layer)))
    return undefined;
  const factor = size.width / canvas.width;
  const scaled = resizeImage(document, canvas, size);
  const layers = mapLayers(scaled.layers, (layer) => {
    const drawn = layer.transform && magnified(layer, factor);
    if (!drawn) return layer;
    const matrix = layerMatrix(layer);
    if (findLayer(document, layer.id)?.transform)
      return transformLayer(drawn, chain(invert(matrix), scaling(1 / factor), matrix));
    return {
      ...drawn,
      transform: undefined,
      offset: wholePoint(applyAffine(matrix, { x: 0, y: 0 })),
    };
  });
  return { ...scaled, layers };
}
