import { expect, test } from 'vitest';
import { sizingStep, withSize } from '@renderer/windows/batch/sizing';
import { createStep } from '@shared/document/step-edits';
import { resizeFor, SIZE_RULE_NAMES, sizeByRule } from '@shared/files/output/output-size';
import { sizeOfEdit } from '@shared/files/output/output-size';

const step = (op, values = {}) => createStep({ op, values });

test.each(SIZE_RULE_NAMES)('the rule %s is known again from its operation', (rule) => {
  expect(sizeOfEdit(resizeFor(sizeByRule(rule)))).toMatchObject({ rule });
});

test.each([
  { width: 800, filter: 'nearest' },
  { width: 800, height: 600, fit: 'stretch' },
  { width: 800, height: 600, fit: 'cover', anchor: 'top' },
  { width: { from: 10, to: 20 } },
  { width: '50%', height: 600 },
])('a resize with %j stays an operation', (values) => {
  expect(sizeOfEdit({ op: 'resize', values })).toBeUndefined();
});

test('a size goes after a crop and before sharpening, and is changed in its place', () => {
  const steps = [step('crop', { aspect: '1:1' }), step('unsharp-mask')];
  const sized = withSize(steps, sizeByRule('width'));
  expect(sized.map(({ op }) => op)).toEqual(['crop', 'resize', 'unsharp-mask']);
  const changed = withSize(sized, { ...sizeByRule('percent'), percent: 200 });
  expect(changed[1]).toEqual({ ...sized[1], values: { width: '200%', enlarge: true } });
  expect(withSize(changed, undefined)).toEqual(steps);
});

test('a resize that a border follows is not the size of the file', () => {
  expect(sizingStep([step('resize', { width: 80 }), step('pad', { margin: 4 })])).toBeUndefined();
});
