import { explain, GpuError, problemOf, UserError } from '@shared/base/errors';

/**
 * Gives an error the next step that suits the place where it is shown, for that of its code. One
 * that has its own stays as it is.
 */
export function withUsualStep(error: unknown, nextStep: string): unknown {
  const known = typeof error === 'string' ? new UserError('cannot-apply', error) : error;
  if (!(known instanceof UserError) || known instanceof GpuError) return known;
  if (known.nextStep !== undefined) return known;
  return new UserError(known.code, known.message, { ...problemOf(known), nextStep });
}

/** What happened, and what to do about it. */
export function explainError(error: unknown): string {
  if (typeof error === 'string') return error;
  const problem = problemOf(error);
  if (problem.code !== 'unexpected') return explain(problem, 'window');
  // Such a message is not ours, and may be no sentence.
  const message = `Something went wrong: ${problem.message.replace(/(?<![.!?])$/, '.')}`;
  return explain({ ...problem, message }, 'window');
}
