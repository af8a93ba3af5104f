import { z } from 'zod';
import { NOTICE_CODES, type Notice } from '../base/notices';
import { ERROR_CODES } from '../base/error-codes';
import { GpuError, UsageError, UserError, type Problem } from '../base/errors';

const id = z.int().min(0);
const name = z.string().max(100);
const value = z.unknown().optional();

export const nextStepSchema = z.union([
  z.string(),
  z.partialRecord(z.enum(['window', 'command']), z.string()),
]);

export const noticeSchema: z.ZodType<Notice> = z.object({
  code: z.enum(NOTICE_CODES),
  message: z.string(),
  nextStep: nextStepSchema.optional(),
});

export const problemSchema = z.object({
  code: z.enum(ERROR_CODES),
  message: z.string(),
  subject: z.string().optional(),
  brief: z.string().optional(),
  nextStep: nextStepSchema.optional(),
});

export const callerMessageSchema = z.discriminatedUnion('kind', [
  // Nobody listens for the progress of a `quiet` request.
  z.object({ kind: z.literal('request'), id, name, value, quiet: z.boolean().optional() }),
  z.object({ kind: z.literal('cancel'), id }),
]);

export const responderMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reply'), id, value }),
  z.object({ kind: z.literal('progress'), id, value }),
  z.object({ kind: z.literal('failure'), id, failure: problemSchema }),
  z.object({ kind: z.literal('event'), name, value }),
]);

export type CallerMessage = z.output<typeof callerMessageSchema>;
export type ResponderMessage = z.output<typeof responderMessageSchema>;

/** The error that `problemOf` described, on the other side of a process boundary. */
export function errorOf(problem: Problem): Error {
  const { code, message } = problem;
  if (code === 'unexpected' || code === 'cancelled') return new Error(message);
  if (code === 'bad-usage') return new UsageError(message, problem);
  if (code === 'gpu-failed') return new GpuError(message, problem);
  return new UserError(code, message, problem);
}

export function checked<Value>(schema: z.ZodType<Value>, given: unknown, subject: string): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new Error(`The message "${subject}" is not valid.\n${z.prettifyError(result.error)}`);
}
