import { briefMessage } from '@renderer/windows/batch/rows';
import { statusOf } from '@renderer/windows/batch/status';
import { buildReport } from '@shared/files/batch/report';
import { expect, test } from 'vitest';

test.each([
  ['Cannot open /in/a.png: the file is empty.', 'The file is empty.'],
  ['/in/a.png: Cannot write /out/a.jpg: it is a folder.', 'Cannot write a.jpg: it is a folder.'],
  ['/in/a.png was not replaced.', 'a.png was not replaced.'],
  ['', ''],
])('a row shortens "%s"', (message, brief) => {
  expect(briefMessage({ input: '/in/a.png', message }, '/out')).toBe(brief);
});

test('a run that failed, in whole or in part, says what to do next', () => {
  const status = (files, error) =>
    statusOf({ report: buildReport(files, { passedOver: 0, seconds: 1, error, notices: [] }) });
  expect(status([], 'The disk is full.')).toContain('full. Put that right, then start again.');
  expect(status([{ status: 'failed' }], null)).toContain('Select a failed file');
});
