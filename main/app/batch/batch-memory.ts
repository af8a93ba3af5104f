import { z } from 'zod';
import { batchChoicesSchema, USUAL_CHOICES } from '@shared/protocol/batch';
import { formatRecipe } from '@shared/recipe/format-recipe';
import { recipeOf } from '@shared/recipe/recipe';
import { JsonFile } from '../../storage/json-file';

const memorySchema = z.object({
  sources: z.array(z.string()).catch([]),
  destination: z.string().optional().catch(undefined),
  choices: batchChoicesSchema.catch(USUAL_CHOICES),
  recipe: z.string().catch(formatRecipe(recipeOf([]))),
  /** The user's recipe files, the latest first. */
  recipeFiles: z.array(z.string()).catch([]),
});

/** The Batch window's settings. They hold paths, so they are not among the pages' preferences. */
export class BatchMemory extends JsonFile<z.output<typeof memorySchema>> {
  constructor(path: string, onError: (error: unknown) => void) {
    super(path, memorySchema, onError);
  }
}
