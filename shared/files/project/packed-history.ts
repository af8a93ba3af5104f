import { z } from 'zod';
import type { Document } from '../../document/document';
import type { History, HistoryEntry } from '../../document/history';
import { documentSchema } from '../../document/schema';
import { nameSchema } from '../../document/value-schemas';
import { applyPatch, diff } from './patch';

/** An entry of the history, as a patch to the document of its neighbour. */
export const packedStepSchema = z.object({ label: nameSchema, patch: z.unknown() });
export type PackedStep = z.output<typeof packedStepSchema>;

/** Both lists lead away from the present document, the nearest entry first. */
export const packedStepsSchema = z.object({
  label: nameSchema,
  undo: z.array(packedStepSchema),
  redo: z.array(packedStepSchema),
});

export const packedHistorySchema = packedStepsSchema.extend({ document: documentSchema });
export type PackedHistory = z.output<typeof packedHistorySchema>;

export function packSteps(
  start: Document | undefined,
  entries: readonly HistoryEntry[],
): PackedStep[] {
  return entries.map(({ label, document }, index) => ({
    label,
    patch: diff(entries[index - 1]?.document ?? start, document) ?? { fields: {} },
  }));
}

/** It does not check the documents that it makes. */
export function* unpackSteps(
  start: Document | undefined,
  steps: readonly PackedStep[],
): Generator<HistoryEntry> {
  let document = start;
  for (const { label, patch } of steps) {
    document = applyPatch(document, patch) as Document;
    yield { label, document };
  }
}

/** A gesture that is under way is left out. */
export function packHistory({ entries, index }: History): PackedHistory {
  const entry = entries[index];
  if (!entry) throw new RangeError(`The history has no step ${index}.`);
  return {
    ...entry,
    undo: packSteps(entry.document, entries.slice(0, index).reverse()),
    redo: packSteps(entry.document, entries.slice(index + 1)),
  };
}

/** For a history that `checkHistory` has passed. */
export function unpackHistory({ label, document, undo, redo }: PackedHistory): History {
  const earlier = [...unpackSteps(document, undo)].reverse();
  const entries = [...earlier, { label, document }, ...unpackSteps(document, redo)];
  return { entries, index: earlier.length };
}
