import { z } from 'zod';
import { batchChoicesSchema, draftSchema, USUAL_CHOICES } from '@shared/protocol/batch';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { hasPlainOutput, recipeOf, type Recipe } from '@shared/files/recipe/recipe';
import { JsonFile } from '../../storage/json-file';
import { withoutPaint } from './remembered-paint';

const VERSION = 2;
const EMPTY = formatRecipe(recipeOf([]));

const recipeSchema = z
  .string()
  .transform((text) => withoutPaint({ text, off: [] }).text)
  .catch(EMPTY);

const memorySchema = z
  .object({
    version: z.int().catch(1),
    sources: z.array(z.string()).catch([]),
    destination: z.string().optional().catch(undefined),
    choices: batchChoicesSchema.catch(USUAL_CHOICES),
    recipe: recipeSchema,
    /** Present while some of its operations are switched off. */
    draft: draftSchema.transform(withoutPaint).optional().catch(undefined),
    /** As much of the recipe as can be had again, from a file or from the editor. */
    saved: recipeSchema,
    /** Whether the recipe was last used on pictures that were chosen in an open folder. */
    exporting: z.boolean().catch(false),
    /** The user's recipe files, the latest first. */
    recipeFiles: z.array(z.string()).catch([]),
  })
  .transform((memory) => {
    // Version 1 stored `skip` for everyone who had made no choice.
    const unchosen = memory.version === 1 && memory.choices.ifExists === 'skip';
    const ifExists = unchosen ? USUAL_CHOICES.ifExists : memory.choices.ifExists;
    return { ...memory, version: VERSION, choices: { ...memory.choices, ifExists } };
  });

function readRemembered(text: string): Recipe {
  try {
    return recipeFromText(text);
  } catch {
    // It was remembered by another version.
    return recipeOf([]);
  }
}

/** The Batch window's settings. They hold paths, so they are not among the pages' preferences. */
export class BatchMemory extends JsonFile<z.output<typeof memorySchema>> {
  constructor(path: string, onError: (error: unknown) => void) {
    super(path, memorySchema, onError);
  }

  /** As it would run. */
  get recipe(): Recipe {
    return readRemembered(this.values.recipe);
  }

  /** With the operations that are switched off too. */
  get fullRecipe(): Recipe {
    return readRemembered(this.values.draft?.text ?? this.values.recipe);
  }

  /** Whether `next` in its place would lose changes that exist nowhere else. */
  wouldLoseChanges(next: Recipe): boolean {
    const current = this.fullRecipe;
    const copies = [next, readRemembered(this.values.saved)];
    const isIn = (part: 'operations' | 'outputs'): boolean =>
      copies.some((copy) => JSON.stringify(copy[part]) === JSON.stringify(current[part]));
    const operationsKept = current.operations.length === 0 || isIn('operations');
    return !operationsKept || !(hasPlainOutput(current) || isIn('outputs'));
  }

  markSaved(): void {
    this.change({ saved: formatRecipe(this.fullRecipe, 0) });
  }

  /** Outputs that are carried over from the last recipe are no more saved than they were. */
  replaceRecipe(recipe: Recipe, { carriesOutputs = false, off = [] as number[] } = {}): void {
    const { outputs } = carriesOutputs ? readRemembered(this.values.saved) : recipe;
    const operations = recipe.operations.filter((_, place) => !off.includes(place));
    this.change({
      recipe: formatRecipe({ ...recipe, operations }, 0),
      draft: off.length > 0 ? { text: formatRecipe(recipe, 0), off } : undefined,
      saved: formatRecipe({ ...recipe, outputs }, 0),
      exporting: false,
    });
  }
}
