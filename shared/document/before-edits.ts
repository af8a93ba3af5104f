import { translate, type Rect } from '../base/geometry/rect';
import type { Document } from './document';
import { mapLayers } from './layer-tree';
import { declarationOf, type Step } from './step';

function reshapes(step: Step): boolean {
  const { mapping, joinsSlices = false } = declarationOf(step) ?? {};
  return step.enabled && (mapping !== undefined || joinsSlices);
}

/** A step that sets the size stays too if a later one counts from its corner. */
function onlyGeometry(steps: readonly Step[]): Step[] {
  const last = steps.findLastIndex(reshapes);
  return steps.map((step, index) =>
    reshapes(step) || (index < last && declarationOf(step)?.bounds)
      ? step
      : { ...step, enabled: false },
  );
}

/** The document without its adjustments, filters and retouching, but lined up with itself as it is. */
export function beforeEdits(document: Document, canvas: Rect): Document {
  const layers = mapLayers(document.layers, (layer) => ({
    ...layer,
    steps: layer.kind === 'adjustment' ? [] : onlyGeometry(layer.steps),
    visible: layer.visible && layer.kind !== 'adjustment',
  }));
  return { ...document, canvas: translate(canvas, 0, 0), layers };
}
