import { readFileSync } from 'node:fs';
import { aboutFile } from '@main/jobs/about-file';
import { errorCode, fileError } from '@main/system/disk/file-errors';
import { ERROR_KINDS, wordedFor } from '@shared/base/error-codes';
import { cannot, explain, problemOf, underName, UserError } from '@shared/base/errors';
import { buildReport, formatReport, remarkOnFailure } from '@shared/files/batch/report';
import { LossError } from '@shared/files/output/losses';
import { errorOf, problemSchema } from '@shared/protocol/envelope';
import { expect, test } from 'vitest';
import { CODES_PAGE, codesPage } from '../../scripts/docs/codes-page';

test('docs/codes.md matches the declarations', async () => {
  const written = readFileSync(CODES_PAGE, 'utf8').replaceAll('\r\n', '\n');
  expect(written, 'The page is stale: run "npm run docs"').toBe(await codesPage());
});

test('no flag shows in the window', () => {
  const steps = Object.values(ERROR_KINDS).map(({ nextStep }) => wordedFor('window', nextStep));
  expect(steps.join(' ')).not.toContain('--');
});

test('whatever is thrown has a code, and only the system’s errors have a system code', () => {
  const system = Object.assign(new Error(), { code: 'ENOENT' });
  const ours = fileError(system, 'open', 'a.png');
  const thrown = [ours, new TypeError('x'), 'x', AbortSignal.abort().reason];
  expect(thrown.map((error) => problemOf(error).code)).toEqual([
    'not-found',
    'unexpected',
    'unexpected',
    'cancelled',
  ]);
  expect([errorCode(system), errorCode(ours)]).toEqual(['ENOENT', undefined]);
});

test('a code, a subject and both wordings of a next step cross a process boundary', () => {
  const nextStep = { window: 'Tick it.', command: 'Add --it.' };
  const sent = JSON.stringify(problemOf(cannot('open', 'a.png', 'damaged', 'no', { nextStep })));
  const error = errorOf(problemSchema.parse(JSON.parse(sent)));
  expect([error.code, error.subject, explain(error, 'window'), explain(error, 'command')]).toEqual([
    'damaged',
    'a.png',
    'Cannot open a.png: no. Tick it.',
    'Cannot open a.png: no. Add --it.',
  ]);
});

test('a file is named by its subject, whatever words the message has', () => {
  const error = cannot('write', 'a', 'too-large', 'a side is too long');
  expect(underName(error, 'a', 'b.png').message).toBe('Cannot write b.png: a side is too long.');
  expect(underName(error, 'c', 'b.png')).toBe(error);
  expect(aboutFile(error, 'a')).toBe(error);
  expect(aboutFile(new UserError('mismatch', 'Not a match.'), 'a')).toMatchObject({
    code: 'mismatch',
    message: 'a: Not a match.',
  });
});

test('a report gives a file’s code and next step, after its other columns', () => {
  const remark = remarkOnFailure(new LossError('a.jpg', ['Its video.']));
  const file = { input: 'a.jpg', outputs: [], status: 'failed', bytesBefore: 5, bytesAfter: 0 };
  const run = { passedOver: 0, seconds: 1, error: null, notices: [] };
  const report = buildReport([{ ...file, ...remark }], run);
  const message = 'a.jpg was not replaced, because something would be lost. Its video.';
  const nextStep = 'Write to another name, or insist with --allow-loss.';
  expect(JSON.parse(formatReport(report, 'r.json')).files).toEqual([
    { ...file, message, code: 'would-lose', nextStep },
  ]);
  expect(formatReport(report, 'r.csv').trim().split('\r\n')).toEqual([
    'input,outputs,status,message,bytesBefore,bytesAfter,code,nextStep',
    `"a.jpg","","failed","${message}",5,0,"would-lose","${nextStep}"`,
  ]);
});
