import type { Document } from '@shared/document/document';
import type { Recipe } from '@shared/files/recipe/recipe';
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
