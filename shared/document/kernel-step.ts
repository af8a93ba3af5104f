import type { Document, Step } from './document';
import { allLayers, mapLayers } from './layer-tree';
import { kernelOperation } from '../operations/custom/kernel';
import { operationNamed } from '../operations/registry';
import { readValue } from '../operations/validation';
import type { UserKernel } from '../operations/custom/user-kernel';

export function isKernelStep({ op }: Step): boolean {
  return operationNamed(op).runsCode === true;
}

/** The step with other code, switched on. It keeps the values that the new code still accepts. */
export function withKernel(step: Step, reference: string, kernel: UserKernel): Step {
  const { parameters } = kernelOperation(kernel);
  const kept = Object.entries(step.values).filter(([name, value]) => {
    const parameter = Object.hasOwn(parameters, name) ? parameters[name] : undefined;
    return parameter && readValue(parameter, value) !== undefined;
  });
  return { ...step, enabled: true, values: { ...Object.fromEntries(kept), file: reference } };
}

export function kernelStepsIn({ layers }: Document): Step[] {
  return allLayers(layers).flatMap(({ steps }) => steps.filter(isKernelStep));
}

export function withKernelsOff(document: Document): Document {
  const layers = mapLayers(document.layers, (layer) => ({
    ...layer,
    steps: layer.steps.map((step) => (isKernelStep(step) ? { ...step, enabled: false } : step)),
  }));
  return { ...document, layers };
}
