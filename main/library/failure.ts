import { wordedFor } from '@shared/base/error-codes';
import { nextStepOf, problemOf, type Problem } from '@shared/base/errors';
import type { LozengeError } from '../../types';

export function failureOf(problem: Problem, cause?: unknown): LozengeError {
  const { code, message, subject } = problem;
  return Object.assign(new Error(message, { cause }), {
    name: code === 'cancelled' ? 'AbortError' : 'LozengeError',
    code,
    subject,
    nextStep: wordedFor('command', nextStepOf(problem)),
  });
}

/** Whatever goes wrong comes out as an `Error` with a code. A signal may have any reason. */
export async function failingWithCode<Result>(
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    signal?.throwIfAborted();
    return await work();
  } catch (error) {
    const cancelled: Problem = { code: 'cancelled', message: 'The work was cancelled.' };
    throw signal?.aborted
      ? failureOf(cancelled, signal.reason)
      : failureOf(problemOf(error), error);
  }
}
