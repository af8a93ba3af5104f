import { excessOf } from '@main/storage/project/json-limits';
import { Workspace } from '@renderer/editor/workspace.svelte';
import { toasts } from '@renderer/ui/toasts.svelte';
import { createBlankLayer, createGroup, withAnimation } from '@shared/document/create';
import { startHistory } from '@shared/document/history';
import { jsonSizeOf } from '@shared/document/json-size';
import { brokenLimit } from '@shared/document/limits';
import { expect, test } from 'vitest';
import { photoDocument, stepOf } from '../../support/documents';

const photo = photoDocument();
const [base] = photo.layers;
const many = (count, make) => Array.from({ length: count }, make);
const blank = () => createBlankLayer('Layer', { x: 0, y: 0, width: 4, height: 4 });
const withLayers = (layers) => ({ ...photo, layers });
const withBase = (changes) => withLayers([{ ...base, ...changes }]);
const nested = (depth) => (depth === 0 ? base : createGroup('Group', [nested(depth - 1)]));
const withValue = (value) => withBase({ steps: [stepOf({ op: 'blur', sigma: value })] });
const keyframes = (count) => ({ keyframes: many(count, (_, frame) => ({ frame, value: 1 })) });
const polygon = (count) => ({
  kind: 'polygon',
  mode: 'add',
  points: Array(count).fill(base.offset),
});
const selecting = (parts) => ({ ...photo, selection: { base: 0, parts } });

const BOUNDS = [
  ['1,000 layers', 1000, (count) => withLayers([createGroup('All', many(count - 1, blank))])],
  [
    '1,000 operations',
    1000,
    (count) => withBase({ steps: many(count, () => stepOf({ op: 'flip' })) }),
  ],
  ['32 deep', 32, (depth) => withLayers([nested(depth)])],
  ['10,000 frames', 10_000, (frames) => withAnimation(photo, { frames, fps: 24 })],
  ['120 frames a second', 120, (fps) => withAnimation(photo, { frames: 2, fps })],
  ['A name', 4096, (length) => withBase({ name: 'x'.repeat(length) })],
  ['The canvas', 262_144, (width) => ({ ...photo, canvas: { x: 0, y: 0, width, height: 1 } })],
  ['The position', Number.MAX_SAFE_INTEGER, (x) => withBase({ offset: { x, y: 0 } })],
  ['A setting', 1e6, (length) => withValue('x'.repeat(length))],
  ['A setting', 10_000, (count) => withValue(keyframes(count))],
  ['The parts', 1000, (count) => selecting(many(count, () => ({ kind: 'invert' })))],
  ['The points', 100_000, (count) => selecting([polygon(count)])],
];

test.each(BOUNDS)('the limit that is called "%s" is %d', (words, most, make) => {
  expect(brokenLimit(photo, make(most))).toBeUndefined();
  expect(brokenLimit(photo, make(most + 1))).toContain(words);
});

test('layers that are each legal can together be too much to save', () => {
  const [heavy] = withValue('é'.repeat(1e6)).layers;
  const before = withLayers(Array(31).fill(heavy));
  expect(brokenLimit(photo, before)).toBeUndefined();
  expect(brokenLimit(before, withLayers(Array(32).fill(heavy)))).toContain('too large to save');
});

test('a document is measured as its reader measures it', () => {
  const data = { ...withValue('“a” "b"\n😀'), selection: undefined, empty: [[], {}, null, -1e21] };
  const text = Buffer.from(JSON.stringify(data));
  const marks = String(text).match(/[,[{]/g).length;
  expect(jsonSizeOf(data)).toEqual({ bytes: text.length, values: marks, depth: 6 });
  expect(excessOf(text)).toBeUndefined();
});

test('a project that came with deeper groups can be edited, but not made deeper', () => {
  const deep = withLayers([nested(40)]);
  expect(brokenLimit(deep, withLayers([nested(40), blank()]))).toBeUndefined();
  expect(brokenLimit(deep, withLayers([nested(41)]))).toContain('32 deep');
});

test.each(['edit', 'preview', 'extend'])('the editor refuses a 1,001st layer by %s', (way) => {
  const full = withLayers(many(1000, blank));
  const open = new Workspace({}).open('full', startHistory(full));
  const add = (document) => withLayers([...document.layers, blank()]);
  toasts.shown.forEach((toast) => toasts.dismiss(toast));
  if (way === 'extend') open.extend(add);
  else open[way]('New Layer', add);
  open.commit();
  expect(open.history.entries).toHaveLength(1);
  expect(toasts.shown[0].message).toContain('at most 1,000 layers');
});

test('a gesture that meets a limit keeps what it had done', () => {
  const open = new Workspace({}).open('photo', startHistory(photo));
  for (const x of [5, Infinity]) open.preview('Move', () => withBase({ offset: { x, y: 0 } }));
  open.commit();
  expect(open.document.layers[0].offset.x).toBe(5);
});
