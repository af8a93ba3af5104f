import { Pace } from '@shared/engine/pace';
import { engineSettings } from '@shared/engine/settings';
import { expect, onTestFinished, test, vi } from 'vitest';

const [MEBIBYTE, GIBIBYTE] = [2 ** 20, 2 ** 30];
const INTEGRATED = { vendor: 'intel', architecture: 'gen-9' };

test.each([
  ['intel', 'gen-9', 4, 256],
  ['intel', 'xe-2lpg', 8, 512],
  ['amd', 'rdna-3', 64, 768],
  ['apple', 'metal-3', 8, 512],
  ['apple', 'metal-3', 64, 2048],
  ['nvidia', 'pascal', 32, 768],
  ['nvidia', 'lovelace', 8, 1024],
  ['nvidia', '', 128, 2048],
  ['intel', 'xe-2hpg', 16, 2048],
])('%s %s in a computer with %i GB gets %i MB', (vendor, architecture, memory, budget) => {
  const settings = engineSettings({ vendor, architecture }, { systemMemory: memory * GIBIBYTE });
  expect(settings.budget).toBe(budget * MEBIBYTE);
});

test('each failure shortens dispatches, and the second takes memory away, even a chosen budget', () => {
  const tries = [0, 1, 2].map((failures) =>
    engineSettings(INTEGRATED, { failures, budget: GIBIBYTE }),
  );
  for (const name of ['sliceWork', 'sliceMilliseconds', 'minSlicePixels']) {
    expect(tries[1][name]).toBeLessThan(tries[0][name] / 2);
    expect(tries[2][name]).toBeLessThan(tries[1][name] / 2);
  }
  expect(tries.map(({ budget }) => budget / MEBIBYTE)).toEqual([1024, 1024, 96]);
});

/** A GPU on a clock of its own. `run` gives how long each of some full dispatches took. */
function modelGpu(latency = 2) {
  let [now, busyUntil] = [0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const onSubmittedWorkDone = (done = busyUntil + latency) =>
    new Promise((resolve) => setImmediate(() => resolve((now = Math.max(now, done)))));
  const settings = engineSettings(INTEGRATED, {});
  const pace = new Pace({ onSubmittedWorkDone }, settings);
  const speed = { work: settings.sliceWork };
  async function run(firstSliceMilliseconds, count) {
    const times = [];
    while (times.length < count) {
      const { work } = speed;
      await pace.run(speed, work, () => {
        times.push((firstSliceMilliseconds * work) / settings.sliceWork);
        busyUntil = Math.max(now, busyUntil) + times.at(-1);
      });
    }
    return times;
  }
  return { run };
}

test.each([0.05, 3, 90])(
  'dispatches that start at %d ms grow to a tenth of a second',
  async (time) => {
    const times = await modelGpu().run(time, 12);
    expect(Math.max(...times)).toBeLessThanOrEqual(100);
    expect(times.at(-1)).toBeGreaterThan(45);
  },
);

test('they shrink again when the GPU slows down', async () => {
  const { run } = modelGpu();
  await run(1, 12);
  expect(Math.max(...(await run(8, 12)).slice(4))).toBeLessThanOrEqual(100);
});

test('they do not dwindle on a GPU that others keep busy', async () => {
  expect(new Set(await modelGpu(500).run(1, 12))).toEqual(new Set([1]));
});
