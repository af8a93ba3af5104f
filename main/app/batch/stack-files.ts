import { existsSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { UserError } from '@shared/base/errors';
import { startHistory } from '@shared/document/history';
import { packHistory } from '@shared/files/project/packed-history';
import type { StackSource } from '@shared/protocol/batch';
import { mapReferences, referencesOf, type Recipe } from '@shared/files/recipe/recipe';
import { digest } from '../../batch/contents';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { makeFolderFor, writeAtomically } from '../../system/disk/atomic-write';
import type { BatchServices } from './services';

const MAX_NAME_LENGTH = 60;

export function asFileName(name: string): string {
  return name.replace(/[^\p{L}\p{N} ._-]|^\./gu, '_').slice(-MAX_NAME_LENGTH) || 'file';
}

/**
 * Turns the assets, layers and template that a recipe names into files in `folder`. The batch then no
 * longer depends on the document, and its command and its saved recipe work after the editor has closed.
 */
export async function withStackFiles(
  { assets, grants, worker }: BatchServices,
  folder: string,
  recipe: Recipe,
  sources: Readonly<Record<string, StackSource>>,
): Promise<Recipe> {
  const paths = new Map<string, string>();
  for (const reference of referencesOf(recipe)) {
    const source = sources[reference];
    if (!source)
      throw new UserError('not-found', 'An operation uses a picture that is no longer there.', {
        nextStep: 'Choose another, or remove the operation.',
      });
    const { name, layer, template } = source;
    if (typeof template === 'string') {
      paths.set(reference, grants.pathOf(template));
      continue;
    }
    const fileName = asFileName(layer && !/\.png$/i.test(name) ? `${name}.png` : name);
    const path = join(folder, digest(layer ?? template ?? reference), fileName);
    paths.set(reference, path);
    if (existsSync(path)) continue;
    await makeFolderFor(path);
    if (template) {
      const history = packHistory(startHistory(template));
      const saved = await worker.request('projects.write', { path, history, withPreview: false });
      await new TrustedKernels(app.getPath('userData')).addSaved(saved.kernels);
    } else if (layer) {
      // A layer's computed values are finer than 8 bits.
      await worker.request('saving.write', { document: layer, options: { depth: 16 }, path });
    } else {
      const copying = (copy: string): Promise<void> => copyFile(assets.pathOf(reference), copy);
      await writeAtomically(path, copying, { overwrite: true });
    }
  }
  return mapReferences(recipe, (reference) => paths.get(reference) ?? reference);
}
