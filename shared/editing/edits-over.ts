import { createBlankLayer, createGroup } from '../document/create';
import type { Document } from '../document/document';
import { isStyled, styledBounds } from '../document/effects/styling';
import { isContent } from '../document/layer';
import { changeLayer } from '../document/layer-edits';
import { createStep } from '../document/step-edits';
import type { Step } from '../document/step';
import { contains, enclose, sameSize } from '../base/geometry/rect';
import type { DocumentPlan } from '../planning/layers/plan-document';

/** Whether the document's picture is exactly what the stack of its only layer gives. */
function isOneStack({ canvas, layers }: Document): boolean {
  return (
    canvas === 'layer' &&
    layers.length === 1 &&
    layers.every((layer) => layer.visible && layer.opacity === 1 && !layer.transform) &&
    !layers.some((layer) => isStyled(layer) || layer.blend === 'dissolve') &&
    layers.every((layer) => isContent(layer) || (layer.kind === 'group' && layer.steps.length > 0))
  );
}

/** The same picture from one layer, whose stack can take edits of the whole. `plan` is the document's. */
export function asOneStack(document: Document, plan: DocumentPlan): Document {
  if (isOneStack(document)) return document;
  const parts = document.layers.flatMap((layer) => {
    const own = layer.visible && plan.layers.get(layer.id);
    return own ? styledBounds(layer, own) : [];
  });
  // A group is as large as what it holds, which may be more or less than the canvas.
  const fills = parts.length > 0 && contains(enclose(parts), plan);
  const layers = [...document.layers, ...(fills ? [] : [createBlankLayer('Canvas', plan)])];
  const bounds = enclose([...parts, plan]);
  const { x, y, width, height } = plan;
  const crop = { op: 'crop', values: { x: x - bounds.x, y: y - bounds.y, width, height } };
  const steps = sameSize(bounds, plan) ? [] : [createStep(crop)];
  const group = { ...createGroup('Picture', layers), passThrough: false, steps };
  return { ...document, canvas: 'layer', layers: [group] };
}

/** For a document from `asOneStack`. */
export function withStepOnTop(document: Document, step: Step): Document {
  const [layer] = document.layers;
  return layer ? changeLayer(document, layer.id, { steps: [...layer.steps, step] }) : document;
}
