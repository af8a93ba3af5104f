import { z } from 'zod';
import type { Document } from '../../document/document';
import { brokenCount, newLayers, newPart } from '../../document/limits';
import { assetsUsedBy } from '../../document/references';
import { documentSchema } from '../../document/schema';
import { nameSchema } from '../../document/value-schemas';
import { PROJECT_LIMITS } from '../../document/project-limits';
import { kernelsOf, type UsedKernel } from './kernels';
import { unpackSteps, type PackedHistory, type PackedStep } from './packed-history';

export interface CheckedHistory {
  /** Without the steps that are not valid or are past the limits, and those beyond them. */
  readonly history: PackedHistory;
  readonly stepsLeftOut: number;
  /** Every asset that any entry needs. */
  readonly assets: readonly string[];
  /** Each once. It is enabled if it is so in any entry. */
  readonly kernels: readonly UsedKernel[];
}

function countValues(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 1;
  return Object.values(value).reduce((sum: number, inner) => sum + countValues(inner), 1);
}

/** Call it with a valid present document. It throws a `UserError` if that names an unknown operation. */
export function checkHistory(packed: PackedHistory): CheckedHistory {
  const assets = new Set<string>();
  const kernels = new Map<string, UsedKernel>();
  const collect = (part: Document): void => {
    for (const reference of assetsUsedBy(part)) assets.add(reference);
    for (const kernel of kernelsOf(part)) {
      if (!kernels.get(kernel.reference)?.enabled) kernels.set(kernel.reference, kernel);
    }
  };
  const known = new WeakSet<object>();
  collect({ ...packed.document, layers: newLayers(packed.document.layers, known) });

  let allowance: number = PROJECT_LIMITS.changedValues;
  const goodSteps = (steps: readonly PackedStep[]): PackedStep[] => {
    let [before, count] = [packed.document, 0];
    try {
      for (const { label, document } of unpackSteps(before, steps.slice(0, PROJECT_LIMITS.steps))) {
        const part = newPart(document, before, known);
        allowance -= countValues(part);
        if (allowance < 0 || brokenCount(document)) break;
        if (!z.validate(documentSchema, part) || !z.validate(nameSchema, label)) break;
        collect(part);
        [before, count] = [document, count + 1];
      }
    } catch {
      // The history ends at a step that makes no sense, and the document is none the worse.
    }
    return steps.slice(0, count);
  };
  const [undo, redo] = [goodSteps(packed.undo), goodSteps(packed.redo)];
  return {
    history: { ...packed, undo, redo },
    stepsLeftOut: packed.undo.length + packed.redo.length - undo.length - redo.length,
    assets: [...assets],
    kernels: [...kernels.values()],
  };
}
