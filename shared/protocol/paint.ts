import { z } from 'zod';
import { assetReferenceSchema } from '../document/value-schemas';
import { BYTES_PER_PIXEL } from '../pixels/pixels';
import { TILE_SIDE, TILES_PER_STORE } from '../document/marks/tiles';
import { bytesSchema } from './images';

const tileSchema = bytesSchema.refine(
  ({ length }) => Object.values(BYTES_PER_PIXEL).includes(length / TILE_SIDE ** 2),
  'Not the samples of a tile',
);

export const PAINT_REQUESTS = {
  'paint.storeTiles': {
    input: z.object({ tiles: z.array(tileSchema).max(TILES_PER_STORE) }),
    output: z.array(assetReferenceSchema),
  },
} as const;
