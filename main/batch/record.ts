import { randomBytes } from 'node:crypto';
import { chmod, mkdir, readdir, readFile, rm, rmdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { z } from 'zod';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { writeTextAtomically } from '../system/disk/atomic-write';
import { errorCode, fileError } from '../system/disk/file-errors';
import { markHidden } from '../system/disk/hidden';
import { clearLeftovers } from '../system/disk/temporary-files';
import { digest } from './contents';
import { RunError } from './run-error';

export const RECORD_FOLDER = '.lozenge-record';

const PAGE_NAME = /^[0-9a-f]{24}\.json$/;
const MAX_SMALL_PAGES = 100;
/** In a long run a page waits for more notes, since writing it costs as much as a small picture. */
const SHORT_RUN_PAGES = 10;
const GATHER_MILLISECONDS = 50;

/** Names are there only as keys, so a destination that is published gives none away. */
const Note = z.object({
  file: z.string(),
  content: z.string(),
  /** The output's name before it was given its `number`, which is 1 if it needed none. */
  wanted: z.string(),
  number: z.int().min(1),
  /** The content of the picture that it was made from. */
  source: z.string(),
  recipe: z.string(),
  /** That picture's name, if it was in the destination too. */
  origin: z.string().optional(),
  /** It replaced its original, in a job that is not known to have finished. */
  inPlace: z.boolean().optional(),
  /** It is known to have got its name. */
  placed: z.boolean().optional(),
});
export type Note = z.output<typeof Note>;

const Page = z.object({ version: z.literal(1), notes: z.array(Note) });

/** `name` is relative to the destination. Copying to another disk can change how accents are spelt. */
export function keyOf(name: string): string {
  return digest(name.normalize('NFC'));
}

function isSame(a: Note, b: Note): boolean {
  return (Object.keys(Note.shape) as (keyof Note)[]).every(
    (field) => field === 'placed' || a[field] === b[field],
  );
}

function parsePage(text: string): Note[] | undefined {
  try {
    return Page.parse(JSON.parse(text)).notes;
  } catch {
    return undefined;
  }
}

function setIn(index: Map<string, Set<Note>>, key: string): Set<Note> {
  const notes = index.get(key) ?? new Set();
  index.set(key, notes);
  return notes;
}

/**
 * What made each output, kept in a hidden folder of the destination. A note is written before its
 * file, and holds only while the file has the content that it gives, so notes need no order and no
 * clock. They are on pages that are written whole and never changed, so machines need no lock.
 */
export class OutputRecord {
  readonly #folder: string;
  readonly #byFile = new Map<string, Set<Note>>();
  readonly #byWanted = new Map<string, Set<Note>>();
  readonly #tried = new Set<string>();
  /** Those whose notes are all known here, and so can be merged. */
  readonly #pages = new Set<string>();
  readonly #smallPages = new Map<string, readonly Note[]>();
  #next: { notes: Note[]; written: Promise<void> } | undefined;
  #writing: Promise<unknown> = Promise.resolve();
  #pagesWritten = 0;
  #changed = false;

  constructor(destination: string) {
    this.#folder = join(destination, RECORD_FOLDER);
  }

  about(name: string): Note[] {
    return [...(this.#byFile.get(keyOf(name)) ?? [])];
  }

  /** Of the files that were to have this name, with whatever number they got. */
  wanting(name: string): Note[] {
    return [...(this.#byWanted.get(keyOf(name)) ?? [])];
  }

  /** Learns what other runs have noted. */
  async refresh(): Promise<void> {
    const listed = await readdir(this.#folder).catch((error: unknown) => this.#absent(error));
    const fresh = listed?.filter((page) => PAGE_NAME.test(page) && !this.#tried.has(page)) ?? [];
    const gone: string[] = [];
    await concurrently(fresh, FILE_LANES, async (page) => {
      this.#tried.add(page);
      const text = await readFile(join(this.#folder, page), 'utf8').catch((error: unknown) =>
        this.#absent(error),
      );
      if (text === undefined) gone.push(page);
      // A page that is damaged, or from a later Lozenge, is left as it is.
      const notes = parsePage(text ?? '');
      for (const note of notes ?? []) this.#learn(note);
      if (notes) this.#pages.add(page);
    });
    // Another run has merged them into a page that was not listed yet.
    if (gone.length > 0) await this.refresh();
  }

  /** Resolves when they are on the disk. Those that come while a page is written share the next. */
  async add(notes: readonly Note[]): Promise<Note[]> {
    if (!this.#next) {
      const waiting: Note[] = [];
      const written = this.#writing.then(async () => {
        if (++this.#pagesWritten > SHORT_RUN_PAGES) await setTimeout(GATHER_MILLISECONDS);
        this.#next = undefined;
        return this.#writeSmallPage(waiting);
      });
      this.#next = { notes: waiting, written };
      this.#writing = written.catch(() => undefined);
    }
    const known = notes.map((note) => this.#learn(note));
    for (const note of known) this.#next.notes.push(note);
    await this.#next.written;
    return known;
  }

  /** Its file has its name, so whatever was there before has gone. */
  confirm(note: Note): void {
    note.placed = true;
    this.#changed = true;
    for (const other of setIn(this.#byFile, note.file)) {
      if (other.content !== note.content) this.#drop(other);
    }
  }

  /** Leaves one page, without the `finished` notes. Nothing is lost if it fails half way. */
  async tidy(finished: ReadonlySet<Note>): Promise<void> {
    try {
      await this.refresh();
      if (this.#changed || this.#pages.size > 1) await this.#merge();
      await clearLeftovers(this.#folder);
      // These must go all at once, so not before they are on one page.
      for (const note of finished) this.#drop(note);
      if (finished.size > 0) await this.#merge();
      if (this.#pages.size === 0 && this.#tried.size > 0) await rmdir(this.#folder);
    } catch {
      // A later run will do it.
    }
  }

  #absent(error: unknown): undefined {
    if (['ENOENT', 'ENOTDIR', 'ESTALE'].includes(errorCode(error) ?? '')) return undefined;
    throw RunError.from(fileError(error, 'open', this.#folder));
  }

  #learn(note: Note): Note {
    const notes = setIn(this.#byFile, note.file);
    const known = [...notes].find((other) => isSame(other, note)) ?? note;
    if (note.placed) known.placed = true;
    notes.add(known);
    setIn(this.#byWanted, note.wanted).add(known);
    return known;
  }

  #drop(note: Note): void {
    this.#byFile.get(note.file)?.delete(note);
    this.#byWanted.get(note.wanted)?.delete(note);
  }

  async #merge(): Promise<void> {
    const merged = [...this.#pages];
    const notes = [...this.#byFile.values()].flatMap((set) => [...set]);
    if (notes.length > 0) await this.#write(notes);
    await this.#remove(merged);
  }

  async #writeSmallPage(notes: readonly Note[]): Promise<void> {
    if (this.#smallPages.size < MAX_SMALL_PAGES) {
      this.#smallPages.set(await this.#write(notes), notes);
      return;
    }
    await this.#write([...this.#smallPages.values(), notes].flat());
    await this.#remove([...this.#smallPages.keys()]).catch(() => undefined);
    this.#smallPages.clear();
  }

  async #write(notes: readonly Note[]): Promise<string> {
    const page = `${randomBytes(12).toString('hex')}.json`;
    this.#tried.add(page);
    try {
      if (await mkdir(this.#folder, { recursive: true })) {
        // Whoever may write to a shared destination must be able to write here too.
        const { mode } = await stat(dirname(this.#folder));
        await chmod(this.#folder, mode).catch(() => undefined);
        await markHidden(this.#folder);
      }
      await writeTextAtomically(join(this.#folder, page), JSON.stringify({ version: 1, notes }));
    } catch (error) {
      throw RunError.from(fileError(error, 'write', this.#folder));
    }
    this.#pages.add(page);
    return page;
  }

  #remove(pages: readonly string[]): Promise<void> {
    return concurrently(pages, FILE_LANES, async (page) => {
      await rm(join(this.#folder, page), { force: true });
      this.#pages.delete(page);
    });
  }
}
