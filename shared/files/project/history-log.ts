import { z } from 'zod';
import type { History, HistoryEntry } from '../../document/history';
import { packedStepSchema, packSteps, unpackSteps } from './packed-history';

/** How a history has changed: it keeps its first `keep` entries, and `steps` follow them. */
export const historyChangeSchema = z.object({
  keep: z.int().min(0),
  steps: z.array(packedStepSchema),
  index: z.int().min(0),
});

type HistoryChange = z.output<typeof historyChangeSchema>;

const STEPS_AT_A_TIME = 50;

/** The change as JSON. It awaits `pause` now and then, so that a long history holds nothing up. */
export async function describeChange(
  before: readonly HistoryEntry[],
  { entries, index }: History,
  pause: () => Promise<unknown>,
): Promise<string> {
  const differing = entries.findIndex((entry, at) => entry !== before[at]);
  const keep = differing < 0 ? entries.length : differing;
  const steps: string[] = [];
  for (let at = keep; at < entries.length; at += STEPS_AT_A_TIME) {
    if (at > keep) await pause();
    const some = packSteps(entries[at - 1]?.document, entries.slice(at, at + STEPS_AT_A_TIME));
    steps.push(...some.map((step) => JSON.stringify(step)));
  }
  return `{"keep":${keep},"index":${index},"steps":[${steps.join()}]}`;
}

/** Changes `entries` in place, or throws and leaves them. It does not check the documents. */
export function applyChange(entries: HistoryEntry[], { keep, steps, index }: HistoryChange): void {
  if (keep > entries.length || index >= keep + steps.length) {
    throw new RangeError('A change does not fit the history.');
  }
  const added = [...unpackSteps(entries[keep - 1]?.document, steps)];
  entries.length = keep;
  for (const entry of added) entries.push(entry);
}
