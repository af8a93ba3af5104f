import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import picomatch from 'picomatch';
import type { BatchSources } from '@shared/files/batch/job';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { isFolder, realLocation } from '../system/disk/paths';
import { locateListed } from './listed-files';

export interface FoundFile {
  /** As the user would write it. */
  readonly path: string;
  /** The same however the file is reached: its folder's real path, and its own name. */
  readonly identity: string;
  /** Below its source folder, with `/` between folders. */
  readonly relative: string;
  /** Set for a path that the user named, or a folder, that cannot be read. */
  readonly error?: unknown;
}

interface FoundFiles {
  /** In an order that is the same on every run and machine. */
  readonly files: readonly FoundFile[];
  readonly hidden: number;
  /** The identities that a list picks out of the source folders, when there are both. */
  readonly selection: ReadonlySet<string> | undefined;
}

/** A pattern with a slash is for the path below the source folder, and any other for the name. */
function matcher(patterns: readonly string[]): (relative: string) => boolean {
  const tests = patterns.map((pattern) => {
    const slashed = process.platform === 'win32' ? pattern.replaceAll('\\', '/') : pattern;
    const glob = slashed.normalize('NFC').replace(/^\.\/|\/$/g, '');
    const test = picomatch(glob || '**', { nocase: true, dot: true });
    return (path: string): boolean => test(glob.includes('/') ? path : basename(path));
  });
  return (relative) => tests.some((test) => test(relative.normalize('NFC')));
}

/** By name, with 2 before 10. `Intl` would do that too, but differently from machine to machine. */
export function inNaturalOrder<File extends FoundFile>(files: Iterable<File>): File[] {
  const keyed = [...files].map((file) => {
    const natural = file.relative.toLowerCase().replace(/\d+/g, (run) => run.padStart(20, '0'));
    return { file, key: `${natural}\0${file.relative}\0${file.identity}` };
  });
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ file }) => file);
}

/** Windows hides these on every disk and card that it uses. The first holds deleted pictures. */
const WINDOWS_FOLDERS = /^(\$recycle\.bin|system volume information)$/i;

function isHidden(name: string): boolean {
  return name.startsWith('.') || WINDOWS_FOLDERS.test(name);
}

class Search {
  readonly files = new Map<string, FoundFile>();
  hidden = 0;
  readonly #entered = new Set<string>();
  readonly #linkedFolders: { path: string; relative: string }[] = [];
  readonly #included: (relative: string) => boolean;
  readonly #excluded: (relative: string) => boolean;

  constructor(
    readonly sources: BatchSources,
    readonly realDestination: string | undefined,
    readonly signal: AbortSignal,
  ) {
    this.#included = sources.include.length > 0 ? matcher(sources.include) : () => true;
    this.#excluded = matcher(sources.exclude);
  }

  /** Links come last, so that a folder that is reached both ways keeps its own name. */
  async addFolders(paths: readonly string[]): Promise<void> {
    for (const path of paths) await this.#walk(path, '');
    for (const { path, relative } of this.#linkedFolders) await this.#walk(path, relative);
  }

  addFile(file: FoundFile): void {
    if (this.files.has(file.identity) || this.#excluded(file.relative)) return;
    if (file.error || this.#included(file.relative)) this.files.set(file.identity, file);
  }

  async #walk(path: string, relative: string): Promise<void> {
    this.signal.throwIfAborted();
    const real = await realLocation(path);
    if (this.#entered.has(real) || (relative !== '' && real === this.realDestination)) return;
    this.#entered.add(real);
    let entries: Dirent[];
    try {
      entries = await readdir(path, { withFileTypes: true });
    } catch (error) {
      return this.addFile({ path, identity: real, relative: relative || basename(real), error });
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const found = {
        path: join(path, entry.name),
        identity: join(real, entry.name),
        relative: relative === '' ? entry.name : `${relative}/${entry.name}`,
      };
      const linked = entry.isSymbolicLink() && (await isFolder(found.path));
      if (!linked && !entry.isDirectory()) {
        if (isHidden(entry.name)) this.hidden++;
        else this.addFile(found);
      } else if (
        this.sources.recursive &&
        !isHidden(entry.name) &&
        !this.#excluded(found.relative)
      ) {
        if (linked) this.#linkedFolders.push(found);
        else await this.#walk(found.path, found.relative);
      }
    }
  }
}

interface NamedPath extends FoundFile {
  readonly folder: boolean;
}

async function examine(paths: readonly string[]): Promise<NamedPath[]> {
  const realFolders = new Map<string, Promise<string>>();
  const named: NamedPath[] = [];
  await concurrently(paths, FILE_LANES, async (path, index) => {
    const realFolder = realFolders.get(dirname(path)) ?? realLocation(dirname(path));
    realFolders.set(dirname(path), realFolder);
    const relative = basename(path);
    const file = { path, relative, identity: join(await realFolder, relative) };
    named[index] = await stat(path).then(
      (status) => ({ ...file, folder: status.isDirectory() }),
      (error: unknown) => ({ ...file, folder: false, error }),
    );
  });
  return named;
}

/** Lists the files of a job without opening any. The destination's own tree is left out. */
export async function findFiles(
  sources: BatchSources,
  realDestination: string | undefined,
  signal: AbortSignal,
): Promise<FoundFiles> {
  const search = new Search(sources, realDestination, signal);
  const given = await examine(sources.paths);
  const folders = given.filter(({ folder }) => folder).map(({ path }) => path);
  await search.addFolders(folders);
  const listed = locateListed(sources.listed ?? [], folders, search.files.values());
  // A list made by `find` names folders as well as the files in them.
  const named = [...given, ...(await examine(listed))].filter(({ folder }) => !folder);
  for (const file of named) {
    if (isHidden(file.relative) && !file.error) search.hidden++;
    else search.addFile(file);
  }
  return {
    files: inNaturalOrder(search.files.values()),
    hidden: search.hidden,
    selection: sources.listed && new Set(named.map(({ identity }) => identity)),
  };
}
