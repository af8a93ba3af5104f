import { mapHistory, record, startHistory } from '@shared/document/history';
import { Baker, hasUnbaked } from '@shared/editing/paint/baking';
import { expect, test } from 'vitest';
import { gpu, render, sourceOf } from '../support/gpu';
import { studioFor } from '../support/painting';
import { photograph } from './support/photograph';
import { figure, median, table } from './support/report';

const pixels = photograph(256, 256);
const addRow = table(`${gpu.description.name}: processor time as the work grows, on 256 × 256`, [
  'Work',
  'Times the work',
  'ms, less',
  'ms, more',
  'Times the time',
]);

async function processorMilliseconds(action) {
  const before = process.cpuUsage();
  await action();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The sizes take turns, so that both meet the same machine. The first round compiles. */
async function compare(name, [few, many], rounds, measure) {
  const times = [];
  for (let round = 0; round <= rounds; round++)
    times.push([await measure(few), await measure(many)]);
  const [less, more] = [0, 1].map((size) => median(times.slice(1).map((pair) => pair[size])));
  addRow(`${name}, from ${few} to ${many}`, many / few, ...[less, more, more / less].map(figure));
}

test.each([{ op: 'unsharp-mask', amount: 0.1 }, { op: 'auto-levels' }, { op: 'equalize' }])(
  '%o',
  (edit) =>
    compare(`\`${edit.op}\``, [5, 50], 5, (count) =>
      processorMilliseconds(() =>
        render(sourceOf(pixels, { opaque: true }), Array(count).fill(edit)),
      ),
    ),
);

test('strokes', () =>
  compare('Baking a history of strokes', [100, 500], 1, async (count) => {
    const studio = studioFor(pixels, { opaque: true });
    let history = startHistory(studio.document);
    for (let index = 0; index < count; index++) {
      const path = { hardness: 1, points: [[8 + (index % 24) * 10, 8 + (index % 23) * 10, 4, 1]] };
      await studio.stroke({ ink: { kind: 'color', color: [index / count, 0, 0, 1] }, path });
      history = record(history, 'Brush', studio.document);
    }
    const time = await processorMilliseconds(async () => {
      const baker = new Baker(studio.planner, studio.store);
      for (const { document } of history.entries) await baker.bake(document);
      history = mapHistory(history, baker.swap);
    });
    expect(history.entries.some(({ document }) => hasUnbaked(document))).toBe(false);
    return time;
  }));
