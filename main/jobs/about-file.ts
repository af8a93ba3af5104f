import { problemOf, UsageError, UserError } from '@shared/base/errors';

/** An operation's error says what is wrong but not with which file, so this adds the name. */
export function aboutFile(error: unknown, path: string): unknown {
  const { code, message, subject, nextStep } = problemOf(error);
  if (code === 'cancelled' || subject === path) return error;
  const details = { subject: path, brief: message, nextStep, cause: error };
  return code === 'bad-usage'
    ? new UsageError(`${path}: ${message}`, details)
    : new UserError(code, `${path}: ${message}`, details);
}
