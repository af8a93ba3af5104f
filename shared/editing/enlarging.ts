import { chain, IDENTITY, translation } from '../base/geometry/affine';
import { scaling } from '../base/geometry/projection';
import { area, type Rect, type Size } from '../base/geometry/rect';
import { extensionOf } from '../base/strings/extension';
import type { Document } from '../document/document';
import { isContent, type Layer } from '../document/layer';
import { allLayers, mapLayers } from '../document/layer-tree';
import { layersUsedBy } from '../document/references';
import { isOperationStep } from '../document/step';
import { MAX_PIXELS, MAX_SIDE } from '../pixels/pixels';
import { resizeImage } from './canvas-edits';
import { redrawnLayer } from './template/redrawing';

/** A redaction is not among them: its corners would be rounded, and its transform is exact. */
function isRedrawn(layer: Layer): boolean {
  return layer.kind !== 'redaction' && redrawnLayer(layer, IDENTITY, 1) !== undefined;
}

function isDrawing({ assets }: Document, layer: Layer): boolean {
  return layer.kind === 'image' && /^\.svgz?$/i.test(extensionOf(assets[layer.source]?.name ?? ''));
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
  const fits = Math.max(size.width, size.height) <= MAX_SIDE && area(size) <= MAX_PIXELS;
  const gains = all.some((layer) => isRedrawn(layer) || isDrawing(document, layer));
  if (!fits || !gains || all.some(needsOwnSize)) return undefined;
  // The two sides differ only by their rounding.
  const factor = Math.sqrt(area(size) / area(canvas));
  const matrix = chain(translation(-canvas.x, -canvas.y), scaling(factor));
  const sources = new Set(all.flatMap(layersUsedBy));
  const drawn = new Map(
    all
      .filter((layer) => isRedrawn(layer) && !sources.has(layer.id))
      .map((layer) => [layer.id, redrawnLayer(layer, matrix, factor)]),
  );
  const scaled = resizeImage(document, canvas, size);
  return { ...scaled, layers: mapLayers(scaled.layers, (layer) => drawn.get(layer.id) ?? layer) };
}
