import { z } from 'zod';
import type { Draft } from '@shared/protocol/batch';

const listingSchema = z.looseObject({ operations: z.array(z.looseObject({ op: z.string() })) });

/** Version 0.1.0 copied a layer's paint into the recipe, where it could not run and cannot be read. */
export function withoutPaint({ text, off }: Draft): Draft {
  let recipe: z.output<typeof listingSchema>;
  try {
    recipe = listingSchema.parse(JSON.parse(text));
  } catch {
    return { text, off };
  }
  const gone = recipe.operations.flatMap(({ op }, place) => (op === 'paint' ? [place] : []));
  if (gone.length === 0) return { text, off };
  const operations = recipe.operations.filter((_, place) => !gone.includes(place));
  return {
    text: JSON.stringify({ ...recipe, operations }),
    off: off
      .filter((place) => !gone.includes(place))
      .map((place) => place - gone.filter((earlier) => earlier < place).length),
  };
}
