import { briefMessage } from '@renderer/windows/batch/rows';
import { statusOf } from '@renderer/windows/batch/status';
import { cannot, FileError } from '@shared/base/errors';
import { buildReport, remarkOnFailure } from '@shared/files/batch/report';
import { expect, test } from 'vitest';

test.each([
  [cannot('open', '/in/a.png', 'unsupported', 'the file is empty'), 'The file is empty.'],
  [
    cannot('write', '/out/a.jpg', 'bad-path', 'it is a folder'),
    'Cannot write a.jpg: it is a folder.',
  ],
  [
    new FileError('not-replaced', '/in/a.png', (name) => `${name} was not replaced.`),
    'a.png was not replaced.',
  ],
  [{ message: '' }, ''],
])('a row shortens "%s"', (problem, brief) => {
  expect(briefMessage({ input: '/in/a.png', ...remarkOnFailure(problem) })).toBe(brief);
});

test('a run that failed, in whole or in part, says what to do next', () => {
  const status = (files, error) =>
    statusOf({ report: buildReport(files, { passedOver: 0, seconds: 1, error, notices: [] }) });
  expect(status([], 'The disk is full.')).toContain('full. Put that right, then start again.');
  expect(status([{ status: 'failed' }], null)).toContain('Select a failed file');
});
