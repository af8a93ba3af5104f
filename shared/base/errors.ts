/** A problem that the user can act on. Its message is a whole sentence, shown as it is. */
export class UserError extends Error {
  override readonly name: string = 'UserError';
}

/** An unknown operation or parameter, or a value that is not legal. */
export class UsageError extends UserError {
  override readonly name: string = 'UsageError';
}

/** The device failed or ran out of memory. Nothing is lost: a new engine can repeat the work. */
export class GpuError extends UserError {
  override readonly name: string = 'GpuError';
}

/** Marks an error with a sentence that says what to do. Errors that it causes inherit it. */
export function withNextStep<Kind extends Error>(error: Kind, nextStep: string | undefined): Kind {
  return nextStep === undefined ? error : Object.assign(error, { nextStep });
}

export function nextStepOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'nextStep' in error ? String(error.nextStep) : nextStepOf(error.cause);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}
