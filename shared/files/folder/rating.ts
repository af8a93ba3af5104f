import { z } from 'zod';

/** As XMP has it, in place of a number of stars. */
export const REJECTED = -1;
export const MOST_STARS = 5;

export const ratingSchema = z.int().min(REJECTED).max(MOST_STARS);
