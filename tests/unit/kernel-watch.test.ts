import { KernelWatch } from '@shared/operations/custom/kernel-watch';
import { expect, test } from 'vitest';

function simulatedGpu() {
  const counts = { dispatches: 0 };
  let waiting = Promise.resolve();
  const queue = { onSubmittedWorkDone: () => waiting };
  const hang = () => (waiting = new Promise(() => undefined));
  return { counts, hang, watch: new KernelWatch({ counts, device: { queue } }) };
}

test('a GPU that finishes its work is never hung, and comes to rest', async () => {
  const { counts, watch } = simulatedGpu();
  for (let second = 0; second < 100; second++) {
    counts.dispatches++;
    expect(await watch.isHung(second * 1000)).toBe(false);
    expect(watch.wasWorking).toBe(true);
  }
  watch.isHung(100_000);
  expect(watch.wasWorking).toBe(false);
});

test('work that has not finished after half a minute is a hang', async () => {
  const { counts, hang, watch } = simulatedGpu();
  counts.dispatches++;
  hang();
  const verdicts = [];
  for (const second of [0, 29, 31]) verdicts.push(await watch.isHung(second * 1000));
  expect(verdicts).toEqual([false, false, true]);
  expect(watch.wasWorking).toBe(true);
});
