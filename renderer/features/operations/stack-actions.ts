import { STILL } from '@shared/operations/declaring/keyframes';
import { tracksOf, withoutAnimation } from '@shared/document/animation-edits';
import { createAdjustment, withImage } from '@shared/document/create';
import { layerReference, referencedLayer, type Document } from '@shared/document/document';
import { addLayer, setSteps } from '@shared/document/layer-edits';
import { findLayer } from '@shared/document/layer-tree';
import { placeMask } from '@shared/document/layer-geometry';
import { nameOfReference, referencesOf, usableLayers } from '@shared/document/references';
import type { Step, OperationStep } from '@shared/document/step';
import { maskBounds } from '@shared/document/marks/bounds';
import type { Mask } from '@shared/document/marks/mask';
import { placeToFill } from '@shared/editing/masks/removing';
import { layerToChange } from '@shared/editing/seen-in-selection';
import type { Size } from '@shared/base/geometry/rect';
import type { Operation } from '@shared/operations/declaring/operation';
import type { Parameter } from '@shared/operations/declaring/parameters';
import { anyJoinsSlices, operationNamed } from '@shared/operations/registry';
import type { DocumentPlan } from '@shared/planning/layers/plan-document';
import { pictureToDocument } from '@shared/planning/point-mapping';
import type { StackContext } from '../controls/control';
import { operationOf } from '../../editor/operation-of.svelte';
import { host } from '../../platform/bridge';
import { runCommand } from '../../platform/commands.svelte';
import { newStep } from './new-step';
import { limitActions } from './limit-actions';
import { pickPosition } from '../../editor/point-picker.svelte';
import { showDialog } from '../../ui/show-dialog';
import type { Option } from '../../ui/types';
import type { Change, OpenDocument } from '../../editor/open-document.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { sceneOf } from './seen-layer';
import SourceDialog from './SourceDialog.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { chooseImages } from '../importing/import-images';

/** By reference: what lists a chosen file among a document's assets, once a step uses it. */
const listings = new Map<string, Change>();

/** Notes a file that is not a picture, for `withStack`. Returns its reference. */
export function listFile({ reference, name }: { reference: string; name: string }): string {
  listings.set(reference, (document) => ({
    ...document,
    assets: { [reference]: { name }, ...document.assets },
  }));
  return reference;
}

async function chooseFile(parameter: Parameter): Promise<string | undefined> {
  const title = `Choose the ${parameter.label}`;
  if (parameter.type === 'file') {
    const file = await host.request('files.chooseAsset', {
      title,
      extensions: [...parameter.extensions],
    });
    return file && listFile(file);
  }
  const [image] = await chooseImages(title);
  if (!image) return undefined;
  listings.set(image.reference, (document) => withImage(document, image));
  return image.reference;
}

/** Replaces a layer's stack, and lists the files that it has begun to use. */
export function withStack(document: Document, layerId: string, steps: readonly Step[]): Document {
  const listed = steps
    .flatMap(referencesOf)
    .filter(([, reference]) => !(reference in document.assets))
    .reduce((sofar, [, reference]) => listings.get(reference)?.(sofar) ?? sofar, document);
  return setSteps(listed, layerId, steps);
}

function layerOptions({ document, layer }: OpenDocument): Option[] {
  return usableLayers(document, layer.id)
    .toReversed()
    .map(({ id, name }) => ({ value: layerReference(id), label: `Layer “${name}”` }));
}

export function stackContext(workspace: Workspace, open: OpenDocument): StackContext {
  return {
    chooseFile,
    nameOf: (reference) => nameOfReference(open.document, reference) ?? 'Missing',
    actions: (step) => limitActions(open, step),
    planned: (stepId) => open.plan?.steps.get(stepId),
    operationOf,
    editCode: () => runCommand('kernels.edit'),
    pickPosition: (signal) => pickPosition(open, signal),
    get images() {
      return layerOptions(open);
    },
    get moment() {
      return open.moment;
    },
    get moving() {
      return open.moving;
    },
    get engine() {
      return workspace.engine;
    },
  };
}

/** Asks for a file, or for a layer where one would do. `subject` is what the source is for. */
export async function chooseSource(
  open: OpenDocument,
  subject: string,
  parameter: Parameter,
): Promise<string | undefined> {
  const layers = layerOptions(open);
  if (parameter.type !== 'image' || layers.length === 0) return chooseFile(parameter);
  const title = `${subject}: Choose the ${parameter.label}`;
  const answer = await showDialog<{ title: string; layers: Option[] }, string>(
    SourceDialog,
    { title, layers },
    open.whileOpen,
  );
  return answer === 'file' ? chooseFile(parameter) : answer;
}

/** Asks for any source that the operation needs. Undefined if the user backs out. */
export function chooseStep(
  open: OpenDocument,
  operation: Operation,
  input: Size | undefined,
): Promise<OperationStep | undefined> {
  return newStep(operation, (parameter) => chooseSource(open, operation.title, parameter), input);
}

/** Adds it to the end of the selected layer's stack, after asking for any source that it needs. */
export async function addOperation(open: OpenDocument, operation: Operation): Promise<void> {
  const { id } = open.layer;
  // An operation can be added to a stack that is broken, too.
  const plan = await open.currentPlan().catch(() => undefined);
  if (open.whileOpen.aborted) return;
  const input = plan?.untransformed.get(id) ?? plan?.layers.get(id) ?? plan;
  const step = await chooseStep(open, operation, input);
  if (step) await appendStep(open, id, step, operation.title);
}

export function withStepOn(
  document: Document,
  layerId: string,
  step: OperationStep,
  area: Mask | undefined,
  plan: DocumentPlan | undefined,
): Document {
  const layer = findLayer(document, layerId);
  if (!layer) return document;
  const mask = area && placeMask(layer, area, pictureToDocument(layer, plan));
  const fills = area && plan && operationNamed(step.op).fillsArea;
  const place = fills ? placeToFill(layer, area, plan) : layer.steps.length;
  const steps = layer.steps.toSpliced(place, 0, mask ? { ...step, mask } : step);
  // What was selected has gone.
  const added = withStack(fills ? { ...document, selection: undefined } : document, layerId, steps);
  // The frames were the slices, and now they are all in one picture.
  const stilled =
    anyJoinsSlices([step]) && added.layers.length === 1 && tracksOf(added).length === 0;
  return stilled ? withoutAnimation(added, STILL) : added;
}

/**
 * Adds the step to the end of a layer's stack, and selects it. The selection limits all but
 * geometry, and sends the step elsewhere if the layer is not what is seen in it.
 */
export async function appendStep(
  open: OpenDocument,
  layerId: string,
  given: OperationStep,
  title: string,
): Promise<void> {
  const operation = operationNamed(given.op);
  const area = operation.mapping ? undefined : open.document.selection;
  const scene = area && (await sceneOf(open));
  const selected = findLayer(open.document, layerId);
  if (!selected) return;
  const bounds = area && scene && maskBounds(area, scene.plan);
  const step = {
    ...given,
    values: { ...(bounds && operation.concealing?.(bounds)), ...given.values },
  };
  // A layer cannot be the source of its own step.
  const movable = area && scene && !referencesOf(step).some(([, name]) => referencedLayer(name));
  const found = movable ? await layerToChange(scene, selected, area, operation) : selected;
  const target = found ?? createAdjustment(title, []);
  open.edit(`Add ${title}`, (document) =>
    withStepOn(
      found || !scene ? document : addLayer(document, target, scene.plan),
      target.id,
      step,
      area,
      scene?.plan,
    ),
  );
  if (!findLayer(open.document, target.id)) return;
  open.select(target.id, step.id);
  if (target.id === layerId) return;
  toasts.inform(
    found
      ? `${title} went on “${found.name}”, which is what shows in the selection.`
      : `${title} went on a new layer at the top, to change all that shows in the selection.`,
  );
}
