import { z } from 'zod';
import type { Edit, Operation } from '../operations/declaring/operation';
import { operationNamed } from '../operations/registry';
import type { PlacedMask } from './marks/mask';
import { paintSchema, placedMaskSchema } from './marks/mask-schema';
import type { Paint } from './marks/paint';
import { editSchema, idSchema } from './value-schemas';

interface StepBase {
  readonly id: string;
  readonly enabled: boolean;
  /** Limits the step. Outside it the step's input shows. */
  readonly mask?: PlacedMask | undefined;
}

export interface OperationStep extends StepBase, Edit {}

export interface PaintStep extends StepBase {
  /** In the layer's own coordinates. */
  readonly paint: Paint;
}

/**
 * One entry of a layer's stack. Every kind is stored with an `op` and `values`, but only an
 * operation's type has them, so that no other step can be taken for one.
 */
export type Step = OperationStep | PaintStep;

/** The steps that are not operations, by the `op` that they are stored with. */
const OTHER_KINDS = {
  paint: { title: 'Paint', summary: 'What has been painted and erased on the layer.' },
} as const;

type OtherKind = keyof typeof OTHER_KINDS;

function kindOf(step: Step): OtherKind | 'operation' {
  const { op } = step as OperationStep;
  return Object.hasOwn(OTHER_KINDS, op) ? (op as OtherKind) : 'operation';
}

export function isOperationStep(step: Step): step is OperationStep {
  return kindOf(step) === 'operation';
}

export function isPaintStep(step: Step): step is PaintStep {
  return kindOf(step) === 'paint';
}

export function createPaintStep(id: string, paint: Paint): PaintStep {
  const stored = { id, op: 'paint' satisfies OtherKind, values: {}, enabled: true, paint };
  return stored;
}

/** What the step's operation declares. Undefined for the other kinds, which leave points in place. */
export function declarationOf(step: Step): Operation | undefined {
  return isOperationStep(step) ? operationNamed(step.op) : undefined;
}

/** What the stack calls the step, and says of it. */
export function wordsFor(step: Step): Pick<Operation, 'title' | 'summary'> {
  return declarationOf(step) ?? OTHER_KINDS[kindOf(step) as OtherKind];
}

export const stepSchema: z.ZodType<Step> = z
  .strictObject({
    ...editSchema.shape,
    id: idSchema,
    enabled: z.boolean(),
    mask: placedMaskSchema.optional(),
    paint: paintSchema.optional(),
  })
  .refine(
    (step) => isPaintStep(step) === (step.paint !== undefined),
    'Only paint steps hold paint',
  );
