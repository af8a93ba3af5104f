import { z } from 'zod';
import { sizeSchema } from '../document/value-schemas';
import type { JpegScan } from '../imaging/jpeg/scan';

const wholeNumbers = z.array(z.int().min(0));
const tableSchema = z.object({ counts: wholeNumbers, symbols: wholeNumbers });

export const jpegScanSchema: z.ZodType<JpegScan> = sizeSchema.extend({
  channels: z.array(z.object({ steps: wholeNumbers, tables: z.tuple([tableSchema, tableSchema]) })),
  sampling: z.object({ x: z.int(), y: z.int() }),
  interval: z.int(),
  turning: z.object({ reverseX: z.boolean(), reverseY: z.boolean(), sideways: z.boolean() }),
  data: z.instanceof(Uint8Array),
  intervalEnds: wholeNumbers,
});
