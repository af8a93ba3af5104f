import { z } from 'zod';
import { CAPS, JOINS, MAX_DASH_LENGTH, MAX_DASHES } from '../../imaging/shapes/paintwork';
import {
  MAX_MITER_LIMIT,
  MAX_STROKE_WIDTH,
  STROKE_POSITIONS,
} from '../../imaging/shapes/paintwork';
import { fillSchema } from '../value-schemas';

export const PAINTWORK_FIELDS = {
  fill: fillSchema,
  stroke: fillSchema,
  strokeWidth: z.number().min(0).max(MAX_STROKE_WIDTH),
  line: z
    .strictObject({
      position: z.enum(STROKE_POSITIONS),
      cap: z.enum(CAPS),
      join: z.enum(JOINS),
      miterLimit: z.number().min(1).max(MAX_MITER_LIMIT),
      dashes: z.array(z.number().min(0).max(MAX_DASH_LENGTH)).max(MAX_DASHES),
      dashOffset: z.number(),
    })
    .optional(),
};
