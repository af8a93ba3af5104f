import { z } from 'zod';
import {
  GpuError,
  messageOf,
  nextStepOf,
  UsageError,
  UserError,
  withNextStep,
} from '../base/errors';

const id = z.int().min(0);
const name = z.string().max(100);
const value = z.unknown().optional();

const failureSchema = z.object({
  kind: z.enum(['GpuError', 'UsageError', 'UserError', 'Error']),
  message: z.string(),
  nextStep: z.string().optional(),
});

type Failure = z.output<typeof failureSchema>;

export const callerMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('request'), id, name, value }),
  z.object({ kind: z.literal('cancel'), id }),
]);

export const responderMessageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('reply'), id, value }),
  z.object({ kind: z.literal('progress'), id, value }),
  z.object({ kind: z.literal('failure'), id, failure: failureSchema }),
  z.object({ kind: z.literal('event'), name, value }),
]);

export type CallerMessage = z.output<typeof callerMessageSchema>;
export type ResponderMessage = z.output<typeof responderMessageSchema>;

/** The most specific first. */
const ERROR_TYPES = { GpuError, UsageError, UserError, Error } as const;

export function failureOf(error: unknown): Failure {
  const kind = failureSchema.shape.kind.options.find((type) => error instanceof ERROR_TYPES[type]);
  return { kind: kind ?? 'Error', message: messageOf(error), nextStep: nextStepOf(error) };
}

export function errorOf({ kind, message, nextStep }: Failure): Error {
  return withNextStep(new ERROR_TYPES[kind](message), nextStep);
}

export function checked<Value>(schema: z.ZodType<Value>, given: unknown, subject: string): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  throw new Error(`The message "${subject}" is not valid.\n${z.prettifyError(result.error)}`);
}
