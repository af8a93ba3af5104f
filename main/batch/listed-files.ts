import { existsSync } from 'node:fs';
import { basename, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '@shared/base/errors';

interface Found {
  readonly path: string;
  /** Below its source folder, with `/` between folders. */
  readonly relative: string;
}

/** As a name is typed, or comes from a spreadsheet on another system. */
function loosely(path: string): string {
  return path.normalize('NFC').toLowerCase().replaceAll('\\', '/').replace(/^\.\//, '');
}

function isWithin(folder: string, path: string): boolean {
  const below = relative(resolve(folder), resolve(path));
  return !isAbsolute(below) && below.split(sep)[0] !== '..';
}

/**
 * The files that a list's lines mean. A line that is not the path of something in a source folder
 * is looked for in those folders, and only then from the current one.
 */
export function locateListed(
  lines: readonly string[],
  folders: readonly string[],
  found: Iterable<Found>,
): string[] {
  const byName = new Map<string, string[]>();
  for (const { path, relative: below } of lines.length > 0 ? found : []) {
    for (const name of new Set([loosely(below), loosely(basename(below))]))
      byName.set(name, [...(byName.get(name) ?? []), path]);
  }
  return lines.flatMap((line) => {
    if (isAbsolute(line) || folders.length === 0) return line;
    const isHere = existsSync(line);
    if (isHere && folders.some((folder) => isWithin(folder, line))) return line;
    const exact = folders
      .map((folder) => join(folder, line))
      .filter((path, index) => isWithin(folders[index] ?? '', path) && existsSync(path));
    const [path = line, other] =
      exact.length > 0 || isHere ? exact : (byName.get(loosely(line)) ?? []);
    if (other === undefined) return path;
    throw new UsageError(`The list names "${line}", which could be ${path} or ${other}.`, {
      nextStep: 'Give its folder in the list too.',
    });
  });
}
