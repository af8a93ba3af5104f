import { capitalised } from './strings/capitalised';
import { ERROR_KINDS, isErrorCode, wordedFor } from './error-codes';
import type { ErrorCode, NextStep, Place } from './error-codes';

interface Details {
  /** The file that it is about, which the message names. */
  readonly subject?: string | undefined;
  /** The message as a window words it, where the subject is shown already. */
  readonly brief?: string | undefined;
  /** Takes the place of its code's usual next step. */
  readonly nextStep?: NextStep | undefined;
}

/** An error as plain data. */
export interface Problem extends Details {
  readonly code: ErrorCode;
  readonly message: string;
}

export type ErrorDetails = Details & ErrorOptions;

/** A problem that the user can act on. Its message is a whole sentence, shown as it is. */
export class UserError extends Error implements Problem {
  override readonly name: string = 'UserError';
  readonly subject: string | undefined;
  readonly brief: string | undefined;
  readonly nextStep: NextStep | undefined;

  /** It inherits the next step of its cause. */
  constructor(
    readonly code: ErrorCode,
    message: string,
    details: ErrorDetails = {},
  ) {
    super(message, details);
    const { subject, brief, nextStep, cause } = details;
    this.subject = subject;
    this.brief = brief;
    this.nextStep = nextStep ?? (cause instanceof UserError ? cause.nextStep : undefined);
  }
}

/** An unknown operation or parameter, or a value that is not legal. */
export class UsageError extends UserError {
  override readonly name: string = 'UsageError';

  constructor(message: string, details?: ErrorDetails) {
    super('bad-usage', message, details);
  }
}

/** The device failed or ran out of memory. Nothing is lost: a new engine can repeat the work. */
export class GpuError extends UserError {
  override readonly name: string = 'GpuError';

  constructor(message: string, details?: ErrorDetails) {
    super('gpu-failed', message, details);
  }
}

/** An error about one file. It keeps its wording, and so can call the file by another name. */
export class FileError extends UserError {
  constructor(
    code: ErrorCode,
    subject: string,
    readonly wording: (name: string) => string,
    details: Omit<ErrorDetails, 'subject'> = {},
  ) {
    const brief = details.brief ?? wording(subject.split(/[/\\]/).at(-1) ?? subject);
    super(code, wording(subject), { ...details, subject, brief });
  }
}

/** "Cannot open photo.png: it is empty." The `reason` is what follows the colon, with no full stop. */
export function cannot(
  action: 'open' | 'write' | 'show' | 'recover',
  subject: string,
  code: ErrorCode,
  reason: string,
  details: Pick<ErrorDetails, 'nextStep' | 'cause'> = {},
): FileError {
  const brief = action === 'open' ? `${capitalised(reason)}.` : undefined;
  const wording = (name: string): string => `Cannot ${action} ${name}: ${reason}.`;
  return new FileError(code, subject, wording, { ...details, brief });
}

/** Gives the name that the user knows to an error about our own copy at `path`, or a frame of it. */
export function underName(error: unknown, path: string, name: string): unknown {
  if (path === name) return error;
  if (!(error instanceof FileError && error.subject?.startsWith(path))) return error;
  return new FileError(error.code, name, error.wording, { cause: error });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

/** Whatever was thrown, with a code. */
export function problemOf(error: unknown): Problem {
  if (!(error instanceof UserError)) {
    return { code: isAbort(error) ? 'cancelled' : 'unexpected', message: messageOf(error) };
  }
  const { code, message, subject, brief, nextStep } = error;
  return { code, message, subject, brief, nextStep };
}

/** An error, a notice, or a report's word on a file. */
interface Said {
  readonly code?: string | undefined;
  readonly message: string;
  readonly nextStep?: NextStep | undefined;
}

/** Its own next step, or else that of an error's code. */
export function nextStepOf({ code = '', nextStep }: Said): NextStep | undefined {
  return nextStep ?? (isErrorCode(code) ? ERROR_KINDS[code].nextStep : undefined);
}

/** What happened, and what to do about it. */
export function explain(said: Said, place: Place): string {
  return [said.message, wordedFor(place, nextStepOf(said))].filter(Boolean).join(' ');
}
