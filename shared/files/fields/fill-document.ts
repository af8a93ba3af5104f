import type { Document } from '../../document/document';
import type { Layer } from '../../document/layer';
import { allLayers, mapLayers } from '../../document/layer-tree';
import { isOperationStep, type Step } from '../../document/step';
import { replaceText } from '../../imaging/lettering/runs';
import { MAX_TEXT_LENGTH } from '../../imaging/lettering/style';
import { dataError, fillingsOf } from './fill';
import { fillEdit, textsOfEdit } from './fill-edit';
import type { FieldValues } from './values';

function shown(layers: readonly Layer[]): Layer[] {
  const hidden = new Set(allLayers(allLayers(layers).filter(({ visible }) => !visible)));
  return allLayers(layers).filter((layer) => !hidden.has(layer));
}

/** The text of its layers and steps that `fillDocument` looks for fields in. What is hidden needs none. */
export function textsOfDocument({ layers }: Document): string[] {
  return shown(layers).flatMap((layer) => [
    ...(layer.kind === 'text' ? [layer.text] : []),
    ...layer.steps.flatMap((step) =>
      isOperationStep(step) && step.enabled ? textsOfEdit(step) : [],
    ),
  ]);
}

function fillStep(step: Step, values: FieldValues): Step {
  if (!isOperationStep(step) || !step.enabled) return step;
  const edit = fillEdit(step, values);
  return edit === step ? step : { ...step, ...(edit ?? { enabled: false }) };
}

function fillText(layer: Layer, values: FieldValues): Layer {
  if (layer.kind !== 'text') return layer;
  const fillings = fillingsOf(layer.text, values);
  if (fillings.length === 0) return layer;
  const filled = replaceText(layer, fillings);
  if (filled.text.length > MAX_TEXT_LENGTH)
    throw dataError(
      `The layer "${layer.name}" would have more than ${MAX_TEXT_LENGTH} characters.`,
    );
  return filled;
}

/** The document for one picture. Throws a `UserError` if a field has no value. */
export function fillDocument(document: Document, values: FieldValues): Document {
  const wanted = new Set(shown(document.layers).map(({ id }) => id));
  const layers = mapLayers(document.layers, (layer) => {
    if (!wanted.has(layer.id)) return layer;
    const steps = layer.steps.map((step) => fillStep(step, values));
    const same = steps.every((step, index) => step === layer.steps[index]);
    return fillText(same ? layer : { ...layer, steps }, values);
  });
  return layers === document.layers ? document : { ...document, layers };
}
