import { fileError } from '@main/system/disk/file-errors';
import { explainError, withUsualStep } from '@renderer/ui/explain-error';
import { GpuError, problemOf, UserError } from '@shared/base/errors';
import { errorOf } from '@shared/protocol/envelope';
import { expect, test } from 'vitest';

test('a next step follows an error through wrapping and between processes', () => {
  const full = fileError(Object.assign(new Error(), { code: 'ENOSPC' }), 'write', 'a.png');
  const wrapped = new UserError(full.code, full.message, { cause: full });
  expect(explainError(errorOf(problemOf(wrapped)))).toBe(
    'Cannot write a.png: the disk is full. Free some space, or choose another disk.',
  );
});

test('a fault of ours or of the GPU points to where the detail is', () => {
  expect(explainError(new TypeError('x is not a function'))).toMatch(
    /^Something went wrong: x is not a function\. .*Show Log File/,
  );
  expect(explainError(new GpuError('The GPU failed.'))).toContain('Help > Diagnostics');
});

test('the usual step of a place is given only where an error has none of its own', () => {
  const explain = (error) => explainError(withUsualStep(error, 'Try another.'));
  expect(explain(new UserError('cannot-apply', 'Cannot open a.b.png: it is empty.'))).toMatch(
    /empty\. Try another\.$/,
  );
  expect(explain('It is empty.')).toBe('It is empty. Try another.');
  for (const error of [
    new UserError('too-large', 'It is too large.', { nextStep: 'Make it smaller.' }),
    fileError(Object.assign(new Error(), { code: 'ENOSPC' }), 'write', 'a.png'),
    new GpuError('The GPU failed.'),
    new TypeError('x is not a function'),
  ]) {
    expect(explain(error)).not.toContain('Try another.');
  }
});

test('a message that is complete is left alone', () => {
  expect(explainError(new UserError('cannot-apply', 'Click inside the picture.'))).toBe(
    'Click inside the picture.',
  );
});
