import { statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { mapReferences, type Recipe } from '@shared/files/recipe/recipe';
import { projectRoot } from '../system/runtime/locations';

/** By folder, the extension of what comes with Lozenge in it. */
const SHIPPED = { recipes: 'json', kernels: 'wgsl' } as const;

/** A pipe counts, as in `--recipe <(…)`. A folder that happens to have the name does not. */
function holdsData(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/**
 * The file that comes with Lozenge under a name such as `ripple`, `ripple.wgsl` or
 * `kernels/ripple.wgsl`, unless the user has one at that path from `folder`.
 */
export function shippedFile(
  kind: keyof typeof SHIPPED,
  given: string,
  folder = '.',
): string | undefined {
  const form = new RegExp(String.raw`^(?:${kind}[/\\])?([a-z-]+)(?:\.${SHIPPED[kind]})?$`);
  const [, name] = form.exec(given.toLowerCase()) ?? [];
  if (!name) return undefined;
  const path = join(projectRoot, kind, `${name}.${SHIPPED[kind]}`);
  return !holdsData(resolve(folder, given)) && holdsData(path) ? path : undefined;
}

/** The recipe with the paths of the shipped kernels that it names. Its other paths start at `folder`. */
export function withShippedKernels(recipe: Recipe, folder?: string): Recipe {
  return mapReferences(recipe, (reference, parameter) => {
    const isKernel = parameter?.type === 'file' && parameter.extensions.includes(SHIPPED.kernels);
    return (isKernel ? shippedFile('kernels', reference, folder) : undefined) ?? reference;
  });
}
