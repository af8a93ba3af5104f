import { z } from 'zod';

/** What tells a picture from another that gets its name, and survives a change to its keywords. */
export const likenessSchema = z.object({
  width: z.int(),
  height: z.int(),
  dateTaken: z.string().nullable(),
});

export type Likeness = z.output<typeof likenessSchema>;

export function likenessOf({ width, height, dateTaken }: Likeness): Likeness {
  return { width, height, dateTaken };
}

/** A program that strips metadata leaves the same picture, with no date. */
export function areAlike(one: Likeness, other: Likeness): boolean {
  const dated = one.dateTaken !== null && other.dateTaken !== null;
  return (
    one.width === other.width &&
    one.height === other.height &&
    (!dated || one.dateTaken === other.dateTaken)
  );
}
