import { OPERATIONS } from '@shared/operations/registry';
import { summariseStep } from '@renderer/features/operations/step-summary';
import { expect, test } from 'vitest';

test.each([
  ['rotate', { angle: 1.9512, canvas: 'keep' }, '1.95° to the right'],
  ['rotate', { angle: { from: 0, to: 90 } }, 'Animated angle'],
  ['flip', {}, 'Left to right'],
  ['crop', { x: 4, width: 400, height: 300 }, '400 × 300 px'],
  ['resize', { width: 800, height: '50%' }, 'Within 800 px × 50%'],
  ['resize', { width: 800 }, '800 px wide'],
  ['blur', {}, 'Radius 4 px'],
  ['develop', {}, ''],
  ['develop', { exposure: 0.5, highlights: -0.3 }, 'Exposure +0.5 EV, highlights −0.3'],
  ['color-mixer', { 'blue-hue': 0.2 }, 'Blue hue +0.2'],
  ['curves', { rgb: '0:0/0.5:0.6/1:1' }, 'RGB curve'],
  ['drop-shadow', { canvas: 'keep' }, 'Canvas: same size'],
  ['combine', { source: 'asset', mode: 'multiply' }, 'logo.png, mode: multiply'],
  ['text', { text: 'hello', bold: true }, '“hello”, bold'],
])('%s with %j is summed up in plain words', (op, values, summary) => {
  expect(summariseStep({ op, values }, () => 'logo.png')).toBe(summary);
});

test.each(OPERATIONS)('$name has search words, and no two labels alike', (operation) => {
  expect(operation.keywords).toMatch(/^[^A-Z]+$/);
  const labels = Object.values(operation.parameters).map(({ label }) => label);
  expect([...new Set(labels)]).toEqual(labels);
});
