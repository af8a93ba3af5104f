import { z } from 'zod';
import { IDENTITY, isAffine, keepsGrid } from '../base/geometry/affine';
import type { Matrix3 } from '../base/geometry/matrix';
import type { Rect } from '../base/geometry/rect';
import { WHERE, type Edit, type Operation } from '../operations/declaring/operation';
import { operationNamed } from '../operations/registry';
import type { PlacedMask } from './marks/mask';
import { paintSchema, placedMaskSchema, spotSchema } from './marks/mask-schema';
import type { CopyInk, Paint, Spot } from './marks/paint';
import { placedSchema, type Placed } from './marks/placed';
import { editSchema, idSchema, matrixSchema, rectSchema } from './value-schemas';

interface StepBase {
  readonly id: string;
  readonly enabled: boolean;
  /** Limits the step. Outside it the step's input shows. */
  readonly mask?: PlacedMask | undefined;
}

export interface OperationStep extends StepBase, Edit {
  /**
   * On a group or an adjustment, the quarter turns and mirrors of the whole document since the step
   * was added. It works on the picture as that lay then, so a shadow or a grid turns with the rest.
   */
  readonly turn?: Matrix3 | undefined;
}

/** Without a placement, the sheet is in the layer's own coordinates. */
export interface PaintStep extends StepBase, Partial<Placed> {
  readonly paint: Paint;
  /** The picture that it was painted on, on the sheet. */
  readonly ground?: Rect | undefined;
}

/** Healing or cloning. */
export interface RetouchStep extends StepBase {
  readonly op: CopyInk['kind'];
  /** From the oldest. Each copies the picture with those before it. */
  readonly spots: readonly Spot[];
}

export const MAX_SPOTS = 500;

/**
 * One entry of a layer's stack. Every kind is stored with an `op` and `values`, but only an
 * operation's type has them, so that no other step can be taken for one.
 */
export type Step = OperationStep | PaintStep | RetouchStep;

/** The steps that are not operations, by the `op` that they are stored with. */
const OTHER_KINDS = {
  paint: { title: 'Paint', summary: 'What has been painted and erased on the layer.' },
  heal: {
    title: 'Spot Healing',
    summary: 'Covers blemishes with texture from nearby.',
  },
  clone: {
    title: 'Clone Stamp',
    summary: 'Copies parts of the layer to other places.',
  },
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

export function isRetouchStep(step: Step): step is RetouchStep {
  return kindOf(step) === 'heal' || kindOf(step) === 'clone';
}

export function createPaintStep(
  id: string,
  sheet: Pick<PaintStep, 'paint' | 'placement' | 'ground'>,
): PaintStep {
  const stored = { id, op: 'paint' satisfies OtherKind, values: {}, enabled: true, ...sheet };
  return stored;
}

export function createRetouchStep(id: string, spot: Spot): RetouchStep {
  const stored = { id, op: spot.ink.kind, values: {}, enabled: true, spots: [spot] };
  return stored;
}

/** Whether it applies to an area only: by a mask of its own, or as its recipe said. */
export function isLimited(step: Step): boolean {
  return step.mask !== undefined || (isOperationStep(step) && WHERE in step.values);
}

/** What the step's operation declares. Undefined for the other kinds, which leave points in place. */
export function declarationOf(step: Step): Operation | undefined {
  return isOperationStep(step) ? operationNamed(step.op) : undefined;
}

export function onlyRecolors(step: Step): boolean {
  if (!isOperationStep(step)) return false;
  const { recolors } = operationNamed(step.op);
  return recolors === true || (recolors?.(step.values) ?? false);
}

/** From the coordinates that the step works in to those of its stack. */
export function turnOf(step: Step): Matrix3 {
  return (isOperationStep(step) && step.turn) || IDENTITY;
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
    turn: matrixSchema
      .refine((turn) => isAffine(turn) && keepsGrid(turn), 'A step is turned only by quarters')
      .optional(),
    paint: paintSchema.optional(),
    placement: placedSchema.shape.placement.exactOptional(),
    drawnUnder: placedSchema.shape.drawnUnder,
    ground: rectSchema.optional(),
    spots: z.array(spotSchema).max(MAX_SPOTS).optional(),
  })
  .refine((step) => isPaintStep(step) === (step.paint !== undefined), 'Only paint steps hold paint')
  .refine(
    (step) => isRetouchStep(step) === (step.spots !== undefined),
    'Only healing and cloning steps hold spots',
  );
