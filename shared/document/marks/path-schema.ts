import { z } from 'zod';
import { PATH_OPERATIONS, type BezierPath } from '../../imaging/shapes/path';
import { MAX_POINTS, positionSchema } from './coordinates';

const knot = positionSchema.extend({
  before: positionSchema.optional(),
  after: positionSchema.optional(),
});

export const pathSchema: z.ZodType<BezierPath> = z
  .array(
    z.strictObject({
      knots: z.array(knot).min(1).max(MAX_POINTS),
      closed: z.boolean(),
      operation: z.enum(PATH_OPERATIONS).optional(),
      evenOdd: z.boolean().optional(),
    }),
  )
  .refine(
    (path) => path.reduce((sum, { knots }) => sum + knots.length, 0) <= MAX_POINTS,
    `More than ${MAX_POINTS} points`,
  );
