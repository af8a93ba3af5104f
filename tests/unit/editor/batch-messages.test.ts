import { briefMessage, placeOf } from '@renderer/windows/batch/rows';
import { bandsOf, totalOf } from '@renderer/windows/batch/size-estimate';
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

test.each([
  ['/cards/one/a.jpg', 'one'],
  ['/cards/one/2024/May/a.jpg', 'one › 2024 › May'],
  ['/cards/one more/a.jpg', 'one more'],
  ['C:\\cards\\two\\May\\a.jpg', 'two › May'],
])('the row of %s shows its folder', (input, folder) => {
  const sources = [{ path: '/cards/one' }, { path: 'C:\\cards\\two' }];
  expect(placeOf(input, sources)).toEqual({ name: 'a.jpg', folder });
});

test.each([
  ['a fifth of its source', (bytes) => bytes / 5],
  ['of one size', () => 40_000],
  ['in between', (bytes) => 30 * Math.sqrt(bytes)],
])('five samples give the total of outputs that are each %s', (_, made) => {
  const files = Array.from({ length: 203 }, (_, index) => ({ bytesBefore: 1e4 + index ** 3 }));
  const bands = bandsOf(files).map((band) => ({ ...band, bytes: made(band.sample.bytesBefore) }));
  const total = files.reduce((sum, { bytesBefore }) => sum + made(bytesBefore), 0);
  expect([bands.length, totalOf(bands) / total]).toEqual([5, expect.closeTo(1, 3)]);
});
