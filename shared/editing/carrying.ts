import { applyAffine, movesNothing, translation } from '../base/geometry/affine';
import type { Matrix3 } from '../base/geometry/matrix';
import { wholePoint } from '../base/geometry/rect';
import { scaledStyling } from '../document/effects/styling';
import { hasMasks, isContent, type Layer } from '../document/layer';
import { transformLayer } from '../document/layer-geometry';
import { allLayers, mapLayers } from '../document/layer-tree';
import { layersUsedBy } from '../document/references';
import { isOperationStep } from '../document/step';
import { withScaledDistances } from '../document/step-edits';

/** The steps of groups and adjustments work on the canvas's pixels, which no transform reaches. */
function withScaledSteps(layer: Layer, [[xx, xy], [yx, yy]]: Matrix3): Layer {
  const factors = { width: Math.hypot(xx, xy), height: Math.hypot(yx, yy) };
  if (Math.hypot(factors.width - 1, factors.height - 1) < 1e-9) return layer;
  const steps = layer.steps.map((step) =>
    isOperationStep(step) ? withScaledDistances(step, factors) : step,
  );
  return { ...layer, steps };
}

/** Effects are drawn after the transform, so it does not reach them either. */
function withScaledStyling(layer: Layer, [[xx, xy], [yx, yy]]: Matrix3): Layer {
  const factor = Math.sqrt(Math.abs(xx * yy - xy * yx));
  if (!layer.styling || Math.abs(factor - 1) < 1e-9) return layer;
  return { ...layer, styling: scaledStyling(layer.styling, factor) };
}

/** Without what it holds. */
function transformedAlone(layer: Layer, matrix: Matrix3): Layer {
  const { offset, transform } = transformLayer(layer, matrix);
  return { ...layer, offset, transform };
}

/** Takes the layers that `go` along with a change of the whole picture. Each keeps its original. */
export function carryLayers(
  layers: readonly Layer[],
  matrix: Matrix3,
  goes: (layer: Layer) => boolean = () => true,
): readonly Layer[] {
  if (movesNothing(matrix)) return layers;
  const sources = new Set(allLayers(layers).flatMap(layersUsedBy));
  return mapLayers(layers, (given) => {
    if (!goes(given)) return given;
    const layer = withScaledStyling(given, matrix);
    if (!isContent(layer)) {
      const scaled = withScaledSteps(layer, matrix);
      return hasMasks(layer) ? transformedAlone(scaled, matrix) : scaled;
    }
    if (!sources.has(layer.id)) return transformedAlone(layer, matrix);
    // What a step makes of its source is scaled and turned already, with that step's layer.
    const { x, y } = wholePoint(applyAffine(matrix, layer.offset));
    return transformedAlone(layer, translation(x - layer.offset.x, y - layer.offset.y));
  });
}
