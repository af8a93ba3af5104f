import { Pipelines } from '@shared/engine/pipelines';
import { expect, test, vi } from 'vitest';
import { render } from '../support/gpu';
import { randomPixels } from '../support/pictures';

/** The cost of every program that a stack runs, and the number of shaders among them. */
async function workOf(edits, length) {
  const asked = vi.spyOn(Pipelines.prototype, 'get');
  const stack = Array.from({ length }, (_, index) => edits[index % edits.length]);
  await render(randomPixels(16, 16), stack);
  const cost = asked.mock.calls.reduce((sum, [program]) => sum + program.cost, 0);
  const shaders = new Set(asked.mock.results.map(({ value }) => value)).size;
  asked.mockRestore();
  return { cost, shaders };
}

test.each([
  ['unsharp-mask', [{ op: 'unsharp-mask', amount: 0.1 }]],
  ['unsharp-mask and flip', [{ op: 'unsharp-mask', amount: 0.1 }, { op: 'flip' }]],
  ['auto-levels', [{ op: 'auto-levels' }]],
])(
  'four times as much of %s takes four times the work, with the same few shaders',
  async (_, edits) => {
    const [few, many] = [await workOf(edits, 8), await workOf(edits, 32)];
    expect(many.cost).toBeLessThan(4.8 * few.cost);
    expect(many.shaders).toBeLessThanOrEqual(few.shaders + 1);
  },
);
