import { createBlankLayer } from '@shared/document/create';
import { committed, jumpTo, record, startHistory } from '@shared/document/history';
import { addLayer, changeLayer, moveLayer } from '@shared/document/layer-edits';
import { PROJECT_LIMITS } from '@shared/document/project-limits';
import { checkHistory } from '@shared/files/project/check-history';
import { packHistory, unpackHistory } from '@shared/files/project/packed-history';
import { applyPatch, diff, isFields } from '@shared/files/project/patch';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { photoDocument, stepOf } from '../../support/documents';

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const inOrder = (value) =>
  isFields(value)
    ? {
        fields: Object.keys(value)
          .sort()
          .map((key) => [key, inOrder(value[key])]),
      }
    : (value?.map?.(inOrder) ?? value);
const canvas = { x: 0, y: 0, width: 40, height: 30 };

function historyOf(count, change) {
  let history = startHistory(photoDocument());
  for (let step = 0; step < count; step++) {
    history = record(history, `Step ${step}`, change(committed(history), step));
  }
  return history;
}

function withStep(document) {
  const [{ id, steps }] = document.layers;
  return changeLayer(document, id, { steps: [...steps, stepOf({ op: 'flip' })] });
}

test('a patch turns any data into any other', () => {
  // Few names and values, so that the two sides have much in common.
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, 'a', 'b', null, true),
      fc.array(tie('data'), { maxLength: 5 }),
      fc.dictionary(fc.constantFrom('id', 'set', 'items', 'constructor', '__proto__'), tie('data')),
    ),
  }));
  const property = fc.property(data, data, (before, after) => {
    const patch = diff(before, after);
    const result = patch ? applyPatch(throughJson(before), throughJson(patch)) : before;
    expect(inOrder(result)).toEqual(inOrder(after));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('a thousand steps cost about as much as their changes, and are shared once unpacked', () => {
  const history = jumpTo(historyOf(1000, withStep), 600);
  const packed = throughJson(packHistory(history));
  expect(JSON.stringify(packed).length).toBeLessThan(300_000);
  expect(checkHistory(packed).stepsLeftOut).toBe(0);

  const { entries, index } = unpackHistory(packed);
  expect(index).toBe(600);
  for (const at of [0, 1, 599, 600, 601, 1000]) expect(entries[at]).toEqual(history.entries[at]);
  expect(entries[1].document.layers[0].steps[0]).toBe(entries[1000].document.layers[0].steps[0]);
});

test('moving a layer does not copy it', () => {
  const layer = createBlankLayer('x'.repeat(4000), canvas);
  const before = addLayer(photoDocument(), layer, canvas);
  const after = moveLayer(before, layer.id, { id: before.layers[0].id, side: 'below' });
  expect(JSON.stringify(diff(before, after)).length).toBeLessThan(100);
});

const inLayer = (fields) => ({ fields: { layers: { items: [{ from: 0, patch: { fields } }] } } });
const twice = { from: 0, count: 1 };

test.each([
  ['is no patch', 7],
  ['gives a value out of range', inLayer({ opacity: { set: 9 } })],
  ['names a file of this computer', inLayer({ source: { set: '../settings.json' } })],
  ['doubles a list', { fields: { layers: { items: [twice, twice] } } }],
  ['runs off the end of a list', { fields: { layers: { items: [{ from: 0, count: 1e15 }] } } }],
  ['leaves no layer', { fields: { layers: { items: [] } } }],
])('the history ends before a step that %s', (_name, patch) => {
  const packed = packHistory(historyOf(4, withStep));
  packed.undo[2].patch = patch;
  const { history, stepsLeftOut } = checkHistory(packed);
  expect(history.undo).toEqual(packed.undo.slice(0, 2));
  expect(stepsLeftOut).toBe(2);
});

test('steps past the limit are left out, from the oldest', () => {
  const packed = packHistory(startHistory(photoDocument()));
  packed.undo = Array.from({ length: PROJECT_LIMITS.steps + 5 }, (_, index) => ({
    label: String(index),
    patch: { fields: {} },
  }));
  const { history, stepsLeftOut } = checkHistory(packed);
  expect([history.undo[0].label, stepsLeftOut]).toEqual(['0', 5]);
});
