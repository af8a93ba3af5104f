import { constants } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Document } from '@shared/document/document';
import type { Recipe } from '@shared/files/recipe/recipe';
import { withPrivateFolder } from '../jobs/open/bytes-as-file';
import { fileError } from '../system/disk/file-errors';
import { realLocation } from '../system/disk/paths';

export interface JobTemplate {
  readonly document: Document;
  /** Where its bytes are. It may lie among the pictures, and is none of them. */
  readonly real: string;
}

/** Throws a `UserError` if no picture could go into it, so that the run says so once. */
export async function templateOf({ read }: Recipe): Promise<JobTemplate | undefined> {
  if (read?.template === undefined) return undefined;
  const { readTemplateDocument } = await import('../jobs/open/template-file');
  const document = await readTemplateDocument(read.template);
  return { document, real: await realLocation(read.template) };
}

/**
 * Lends the recipe with a copy of its template. The editor may save that again during a long run or a
 * watch, and every output must still be what the record says that it is.
 */
export function withSteadyTemplate(
  recipe: Recipe,
  use: (steady: Recipe) => Promise<void>,
): Promise<void> {
  const path = recipe.read?.template;
  if (path === undefined) return use(recipe);
  return withPrivateFolder(async (folder) => {
    const template = join(folder, basename(path));
    await copyFile(path, template, constants.COPYFILE_FICLONE).catch((error: unknown) => {
      throw fileError(error, 'open', path);
    });
    await use({ ...recipe, read: { ...recipe.read, template } });
  });
}
