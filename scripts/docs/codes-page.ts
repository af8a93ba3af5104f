import { join } from 'node:path';
import { projectRoot } from '@main/system/runtime/locations';
import { ERROR_KINDS, wordedFor } from '@shared/base/error-codes';
import { NOTICE_KINDS } from '@shared/base/notices';
import { formatted, table } from './markdown';

export const CODES_PAGE = join(projectRoot, 'docs', 'codes.md');

const INTRODUCTION = `<!-- Written by "npm run docs" from shared/base/error-codes.ts and notices.ts. -->

# Error and notice codes

Every error and notice has a code, which a [batch report](batch.md) gives for each file. Let a script act on the code:
it stays the same from one version to the next, and a message may not.`;

export async function codesPage(): Promise<string> {
  const errors = Object.entries(ERROR_KINDS).map(([code, { meaning, nextStep }]) => [
    `\`${code}\``,
    meaning,
    wordedFor('command', nextStep) ?? '',
  ]);
  const notices = Object.entries(NOTICE_KINDS).map(([code, meaning]) => [`\`${code}\``, meaning]);
  const page = [
    INTRODUCTION,
    '## Errors',
    'An error may have a more exact next step than the usual one.',
    table(['Code', 'Meaning', 'Usual next step'], ...errors),
    '## Notices',
    'A notice tells of work that succeeded.',
    table(['Code', 'Meaning'], ...notices),
  ].join('\n\n');
  return formatted(page, CODES_PAGE);
}
