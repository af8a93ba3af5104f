import { WHERE } from '../operations/declaring/operation';
import type { Document } from './document';
import { allLayers, mapLayers } from './layer-tree';
import { declarationOf, type OperationStep, type Step } from './step';
import { kernelOperation } from '../operations/custom/kernel';
import { readValue } from '../operations/validation';
import type { UserKernel } from '../operations/custom/user-kernel';

/** Narrower than `OperationStep`, since a step that is not a kernel may still be an operation. */
type KernelStep = OperationStep & { readonly values: { readonly file: string } };

export function isKernelStep(step: Step): step is KernelStep {
  return declarationOf(step)?.runsCode === true;
}

/** The step with other code, switched on. It keeps the values that the new code still accepts. */
export function withKernel(
  step: OperationStep,
  reference: string,
  kernel: UserKernel,
): OperationStep {
  const { parameters } = kernelOperation(kernel);
  const kept = Object.entries(step.values).filter(([name, value]) => {
    const parameter = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
    return name === WHERE || (parameter && readValue(parameter, value) !== undefined);
  });
  return { ...step, enabled: true, values: { ...Object.fromEntries(kept), file: reference } };
}

export function kernelStepsIn({ layers }: Document): OperationStep[] {
  return allLayers(layers).flatMap(({ steps }) => steps.filter(isKernelStep));
}

export function withKernelsOff(document: Document): Document {
  const layers = mapLayers(document.layers, (layer) => ({
    ...layer,
    steps: layer.steps.map((step) => (isKernelStep(step) ? { ...step, enabled: false } : step)),
  }));
  return { ...document, layers };
}
