import { problemOf, UserError } from '@shared/base/errors';

/** A problem that every other file would have too, such as a full disk. It ends the run. */
export class RunError extends UserError {
  override readonly name: string = 'RunError';

  static from(error: unknown): RunError {
    const problem = problemOf(error);
    return new RunError(problem.code, problem.message, problem);
  }
}
