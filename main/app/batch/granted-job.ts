import type { BatchJob } from '@shared/files/batch/job';
import type { ChosenFile } from '@shared/protocol/files';
import type { JobRequest, OfferedRecipe } from '@shared/protocol/batch';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { mapReferences, type Recipe } from '@shared/files/recipe/recipe';
import type { Grants } from '../security/grants';

// A page knows files only by their grants. These translate at the border.

export function offerRecipe(grants: Grants, recipe: Recipe, off: number[] = []): OfferedRecipe {
  const files: ChosenFile[] = [];
  const granted = mapReferences(recipe, (path) => {
    const file = grants.grant(path);
    files.push(file);
    return file.grant;
  });
  return { text: formatRecipe(granted, 0), off, files };
}

export function acceptRecipe(grants: Grants, text: string): Recipe {
  return mapReferences(recipeFromText(text), (grant) => grants.pathOf(grant));
}

export function acceptJob(grants: Grants, request: JobRequest, destination: string): BatchJob {
  const paths = request.sources.map((grant) => grants.pathOf(grant));
  return { ...request.choices, paths, destination, recipe: acceptRecipe(grants, request.recipe) };
}
