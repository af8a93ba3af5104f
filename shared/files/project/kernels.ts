import type { Document } from '../../document/document';
import type { History } from '../../document/history';
import { mapLayers } from '../../document/layer-tree';
import { isKernelStep, kernelStepsIn } from '../../document/kernel-step';
import type { Step } from '../../document/step';

export interface UsedKernel {
  readonly reference: string;
  readonly name: string;
  readonly enabled: boolean;
}

/** One for each step that runs a custom kernel, or would if it were switched on. */
export function kernelsOf(document: Document): UsedKernel[] {
  return kernelStepsIn(document).map(({ values, enabled }) => {
    const reference = String(values.file);
    return { reference, name: document.assets[reference]?.name ?? 'a kernel', enabled };
  });
}

/** Switches these kernels off in every entry, so that neither undo nor redo runs one. */
export function withoutRunning(history: History, references: readonly string[]): History {
  if (references.length === 0) return history;
  const refused = (step: Step): boolean =>
    isKernelStep(step) && references.includes(String(step.values.file));
  const switchOff = (step: Step): Step => (refused(step) ? { ...step, enabled: false } : step);
  const entries = history.entries.map(({ label, document }) => {
    const layers = mapLayers(document.layers, (layer) =>
      layer.steps.some(refused) ? { ...layer, steps: layer.steps.map(switchOff) } : layer,
    );
    return { label, document: { ...document, layers } };
  });
  return { ...history, entries };
}
