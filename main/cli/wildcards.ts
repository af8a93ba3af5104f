import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';

async function expand(path: string): Promise<string[]> {
  if (!/[*?]/.test(basename(path))) return [path];
  // Brackets and braces are ordinary in names.
  const pattern = basename(path).replace(/[^*?\p{L}\p{N}]/gu, '\\$&');
  const fits = picomatch(pattern, { nocase: true, windows: false });
  const names = (await readdir(dirname(path)).catch(() => [])).filter((name) => fits(name));
  return names.length > 0 ? names.sort().map((name) => join(dirname(path), name)) : [path];
}

/** Windows' shells leave `*` and `?` to the program. No name there can hold either. */
export async function expandWildcards(paths: readonly string[]): Promise<readonly string[]> {
  return process.platform === 'win32' ? (await Promise.all(paths.map(expand))).flat() : paths;
}
