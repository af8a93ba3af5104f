import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { lstat, stat } from 'node:fs/promises';
import { join, posix, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { BatchJob } from '@shared/batch/job';
import { NameBook } from '@shared/batch/name-book';
import { messageOf, UserError } from '@shared/errors';
import { outputFormatOfPath } from '@shared/export/formats';
import { isNumbered, numberedPaths } from '@shared/export/numbered-frames';
import { mapReferences, referencesOf } from '@shared/recipe/recipe';
import { makeFolderFor } from '../storage/atomic-write';
import { DiskFullError, fileError } from '../storage/file-errors';
import { realLocation } from './find-files';
import type { MeasuredFile } from './inputs';
import { digest, Journal } from './journal';
import type { PlannedFile } from './naming';
import { StagingFolder } from './staging';
import { RunError } from './tasks';

/** What is to become of one output of one file. */
export interface Decision {
  /** Its place among the recipe's outputs. */
  readonly output: number;
  readonly name: string;
  /** Why it is not to be written. */
  readonly skip?: string;
  readonly overwrite: boolean;
  readonly replacesOriginal: boolean;
}

async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((error: unknown) => {
    throw new RunError(messageOf(fileError(error, 'open', path)));
  });
  return hash.digest('hex');
}

function withSuffix(name: string, suffix: string): string {
  return name.replace(/\.[^.]+$/, (extension) => suffix + extension);
}

/** The folder that a run writes to: what is there already, and what may be replaced. */
export class Destination {
  readonly book = new NameBook();
  readonly staging: StagingFolder;
  readonly #job: BatchJob;
  readonly #journal: Journal;
  /** The real paths of the inputs, and of the files that the recipe reads. */
  readonly #sources = new Set<string>();
  readonly #references = new Set<string>();
  #outputDigests: string[] = [];

  private constructor(
    job: BatchJob,
    readonly real: string,
  ) {
    this.#job = job;
    this.#journal = new Journal(real);
    this.staging = new StagingFolder(job.destination);
  }

  /** Creates nothing. Throws if the job could not work for any file. */
  static async open(job: BatchJob): Promise<Destination> {
    if ((await stat(job.destination).catch(() => undefined))?.isFile()) {
      throw new RunError(`Cannot write to ${job.destination}: it is a file, not a folder.`);
    }
    const destination = new Destination(job, await realLocation(job.destination));
    const hashes = new Map<string, string>();
    for (const path of referencesOf(job.recipe)) {
      hashes.set(path, await hashOfFile(path));
      destination.#references.add(await realLocation(path));
    }
    const recipe = mapReferences(job.recipe, (path) => hashes.get(path) ?? path);
    destination.#outputDigests = recipe.outputs.map(({ operations, options }) => {
      const edits = [...recipe.operations, ...operations];
      const sorted = edits.map(({ op, values }) => [op, Object.entries(values).sort()]);
      return digest([recipe.svgWidth, recipe.svgHeight, sorted, Object.entries(options).sort()]);
    });
    return destination;
  }

  pathOf(name: string): string {
    return join(this.#job.destination, name);
  }

  /** Leaves out what earlier runs wrote among the sources, so an output is never an input. */
  withoutOutputs(files: readonly MeasuredFile[]): MeasuredFile[] {
    let present: Set<string> | undefined;
    return files.filter(({ identity, size }) => {
      const name = this.#nameOf(identity);
      const entry = name === undefined ? undefined : this.#journal.entry(name);
      if (entry?.bytes !== size || entry.source === digest(identity)) return true;
      present ??= new Set(files.map((file) => digest(file.identity)));
      // Once its source has gone it is a picture like any other, except in a watched folder.
      return !this.#job.watch && !present.has(entry.source);
    });
  }

  /** No other file's output may take the place of these. */
  protect(inputs: readonly MeasuredFile[]): void {
    for (const { identity, real } of inputs) {
      this.#sources.add(real);
      const name = this.#nameOf(identity);
      if (name !== undefined) this.book.reserve(name, identity);
    }
  }

  async decide(file: PlannedFile, output: number, name: string): Promise<Decision> {
    const { ifExists, watch } = this.#job;
    const write = { output, name, overwrite: false, replacesOriginal: false };
    const first = this.#firstFile(name, output);
    const path = this.pathOf(first);
    const existing = await lstat(path).catch(() => undefined);
    if (!existing) return write;
    if (ifExists === 'rename' && !file.written) {
      const { dir, name: stem, ext } = posix.parse(file.names[output] ?? name);
      const another = this.book.claim(posix.join(dir, stem), ext.slice(1), file.input.identity);
      return this.decide(file, output, another);
    }
    if (existing.isDirectory()) throw new UserError(`Cannot write ${path}: it is a folder.`);
    const real = await realLocation(path);
    if (real === file.input.real && !this.#references.has(real)) {
      // A watched original that was replaced would be seen to change, and be processed for ever.
      return ifExists === 'overwrite' && !watch
        ? { ...write, overwrite: true, replacesOriginal: true }
        : { ...write, skip: `${path} is the original.` };
    }
    if (this.#isSource(real)) return { ...write, skip: `${path} is a source of this batch.` };
    if (ifExists === 'skip' && !file.written) return { ...write, skip: `${path} already exists.` };
    const current = this.#journal.entry(first)?.fingerprint === this.#fingerprint(file, output);
    if (current && ifExists === 'update') return { ...write, skip: `${path} is up to date.` };
    return { ...write, overwrite: true };
  }

  /** `suffix` is a frame's number. Returns nothing if the name was taken in the meantime. */
  async publish(
    file: PlannedFile,
    decision: Decision,
    staged: { readonly path: string; readonly suffix: string },
  ): Promise<{ path: string; bytes: number } | undefined> {
    const name = withSuffix(decision.name, staged.suffix);
    const path = this.pathOf(name);
    try {
      const { size: bytes } = await stat(staged.path);
      const overwrite =
        decision.replacesOriginal ||
        (decision.overwrite && !this.#isSource(await realLocation(path)));
      await makeFolderFor(path);
      // Noted before and after, so that a kill in between leaves an output known but not current.
      const entry = { source: digest(file.input.identity), bytes };
      this.#journal.record(name, { ...entry, fingerprint: 'unfinished' });
      if (!(await this.staging.publish(staged.path, path, overwrite))) return undefined;
      this.#journal.record(name, {
        ...entry,
        fingerprint: this.#fingerprint(file, decision.output),
      });
      return { path, bytes };
    } catch (error) {
      const explained = fileError(error, 'write', path);
      throw explained instanceof DiskFullError ? new RunError(explained.message) : explained;
    }
  }

  #isSource(real: string): boolean {
    return this.#sources.has(real) || this.#references.has(real);
  }

  /** An output that is written as numbered frames is known by its first. */
  #firstFile(name: string, output: number): string {
    const options = this.#job.recipe.outputs[output]?.options ?? {};
    const [format, frames] = [outputFormatOfPath(name), options.frames ?? 1];
    const [first = name] =
      format && isNumbered(format, options, frames) ? numberedPaths(name, frames) : [];
    return first;
  }

  #fingerprint({ input }: PlannedFile, output: number): string {
    return digest([input.identity, input.size, input.modified, this.#outputDigests[output]]);
  }

  #nameOf(identity: string): string | undefined {
    const prefix = join(this.real, sep);
    return identity.startsWith(prefix)
      ? identity.slice(prefix.length).replaceAll(sep, '/')
      : undefined;
  }
}
