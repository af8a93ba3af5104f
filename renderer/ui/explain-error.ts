import { explain, nextStepOf, problemOf, UserError } from '@shared/base/errors';

/** Gives an error that has no next step the one that suits the place where it is shown. */
export function withUsualStep(error: unknown, nextStep: string): unknown {
  const known = typeof error === 'string' ? new UserError('cannot-apply', error) : error;
  if (!(known instanceof UserError) || nextStepOf(known)) return known;
  return new UserError(known.code, known.message, { ...problemOf(known), nextStep });
}

/** What happened, and what to do about it. */
export function explainError(error: unknown): string {
  if (typeof error === 'string') return error;
  const problem = problemOf(error);
  const { code, subject, brief } = problem;
  if (brief && !subject) return explain({ ...problem, message: brief }, 'window');
  if (code !== 'unexpected') return explain(problem, 'window');
  // Such a message is not ours, and may be no sentence.
  const message = `Something went wrong: ${problem.message.replace(/(?<![.!?])$/, '.')}`;
  return explain({ ...problem, message }, 'window');
}
