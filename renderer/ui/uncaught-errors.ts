import { isAbort, UserError } from '@shared/base/errors';
import { toasts } from './toasts.svelte';

const UNEXPECTED = 'Something went wrong. Save your work; Help > Show Log File has the details.';

function report(error: unknown): void {
  if (isAbort(error)) return;
  // Main logs the console's errors, where Chromium's own report has no stack.
  if (error instanceof Error) console.error(error.stack);
  toasts.report(error instanceof UserError ? error : UNEXPECTED);
}

export function reportUncaughtErrors(): void {
  // A ResizeObserver's harmless warning comes as an event with no error.
  window.addEventListener('error', ({ error }) => error && report(error));
  window.addEventListener('unhandledrejection', ({ reason }) => report(reason));
}
