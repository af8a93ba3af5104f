import { GpuError, messageOf, nextStepOf, UserError, withNextStep } from '@shared/base/errors';

const AFTER_GPU_ERROR = 'Try again. If it keeps happening, see Help > Diagnostics.';
const AFTER_UNEXPECTED = 'Save your work and try again. Help > Show Log File may say more.';

/**
 * Gives an error the next step that suits the place where it is shown. One that has its own, as a
 * mark or as a second sentence, stays as it is.
 */
export function withUsualStep(error: unknown, nextStep: string): unknown {
  const known = typeof error === 'string' ? new UserError(error) : error;
  if (!(known instanceof UserError) || known instanceof GpuError) return known;
  const advises = nextStepOf(known) !== undefined || /[.?] \p{Lu}/u.test(known.message);
  return advises ? known : withNextStep(known, nextStep);
}

/** What happened, and what to do about it. */
export function explainError(error: unknown): string {
  const unexpected = error instanceof Error && !(error instanceof UserError);
  const message = messageOf(error).replace(/(?<![.!?])$/, '.');
  if (unexpected) return `Something went wrong: ${message} ${AFTER_UNEXPECTED}`;
  const nextStep = nextStepOf(error) ?? (error instanceof GpuError ? AFTER_GPU_ERROR : undefined);
  return nextStep ? `${message} ${nextStep}` : message;
}
