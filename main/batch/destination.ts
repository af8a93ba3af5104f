import { lstat, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import type { BatchJob } from '@shared/files/batch/job';
import { NameBook } from '@shared/files/batch/name-book';
import { referencesOf } from '@shared/files/recipe/recipe';
import type { StagedFile } from '@shared/protocol/render';
import { makeFolderFor, moveAtomically, moveIfFree } from '../system/disk/atomic-write';
import { refuseToLoseText, refuseToReplaceRaw } from '../jobs/replaced-file';
import { modifiedAt, setModified } from '../system/disk/file-dates';
import { DiskFullError, fileError } from '../system/disk/file-errors';
import { readCachedNotes, type CachedNotes } from './cached-notes';
import { Contents, digest, type Content } from './contents';
import type { Decision } from './decide';
import { realLocation } from '../system/disk/paths';
import type { InputFile, MeasuredFile } from './inputs';
import { digestRecipe, type RecipeDigests } from './recipe-digests';
import { keyOf, OutputRecord, type Note } from './record';
import { PictureSet, Sources } from './sources';
import { StagingFolder } from './staging';
import { RunError } from './run-error';

/** One output of one input, finished and waiting for its name. */
export interface Delivery {
  readonly input: InputFile;
  readonly source: Content;
  readonly decision: Decision;
  readonly staged: readonly StagedFile[];
  readonly beforeReplacing: ((real: string) => Promise<void>) | undefined;
}

/** The folder that a run writes to, and what is known of the files in it. */
export class Destination {
  readonly book = new NameBook();
  readonly staging: StagingFolder;
  readonly record: OutputRecord;
  readonly sources: Sources;
  /** Of the originals that have this job's edits, from this run or one before it. */
  readonly edited = new Set<Note>();

  private constructor(
    readonly job: BatchJob,
    readonly real: string,
    readonly recipe: RecipeDigests,
    readonly contents: Contents,
    readonly cachedNoteOn: CachedNotes,
    references: readonly string[],
  ) {
    this.record = new OutputRecord(job.destination);
    this.staging = new StagingFolder(job.destination);
    const given = resolve(job.destination);
    this.sources = new Sources({ given, real }, new Set(references), this.book, contents);
  }

  /** Creates nothing. Throws if the job could not work for any file. */
  static async open(job: BatchJob, signal: AbortSignal): Promise<Destination> {
    if ((await stat(job.destination).catch(() => undefined))?.isFile()) {
      throw new RunError(
        'bad-path',
        `Cannot write to ${job.destination}: it is a file, not a folder.`,
      );
    }
    const real = await realLocation(job.destination);
    const recipe = await digestRecipe(job.recipe);
    const references = await Promise.all(referencesOf(job.recipe).map(realLocation));
    const contents = await Contents.open(real, signal);
    return new Destination(job, real, recipe, contents, await readCachedNotes(real), references);
  }

  pathOf(name: string): string {
    return join(this.job.destination, name);
  }

  /** A picture's own edits count as part of the recipe, and so do the values of its fields. */
  recipeFor({ edits, filled }: InputFile, output: number): string {
    return [this.recipe.outputs[output], edits, filled?.[output]].filter(Boolean).join('+');
  }

  /** Leaves out what runs have written among the sources, so that an output is not edited again. */
  async withoutOutputs(found: readonly MeasuredFile[]): Promise<MeasuredFile[]> {
    const files = this.#withoutCachedOutputs(found);
    const written = await this.#written(files);
    if (this.job.watch || written.size === 0) return files.filter((file) => !written.has(file));
    const names = new Set(files.flatMap((file) => this.sources.nameOf(file) ?? []).map(keyOf));
    const pictures = files.filter((file) => !written.has(file));
    const originals = new PictureSet(pictures, this.contents);
    // To another recipe, an output whose source is not here is a picture like any other.
    const isOutput = async ({ origin, recipe, source, content }: Note): Promise<boolean> =>
      (origin !== undefined &&
        (names.has(origin) || this.recipe.outputs.some((own) => recipe.startsWith(own)))) ||
      (content !== source && originals.has(source));
    const outputs = new Set<MeasuredFile>();
    for (const [file, notes] of written) {
      for (const note of notes) if (await isOutput(note)) outputs.add(file);
    }
    return files.filter((file) => !outputs.has(file));
  }

  /** Notes the files and gives them their names. Throws a `FileExistsError` if one was just taken. */
  async publish(delivery: Delivery): Promise<void> {
    const { input, source, decision, staged } = delivery;
    const { output, wanted, number, replacesOriginal } = decision;
    const origin = this.sources.nameOf(input);
    const parts = decision.parts.flatMap((part, index) => {
      const file = staged[index];
      // What equals its source may be the user's own copy of that, and must stay theirs.
      const noted = part.action === 'adopt' ? file?.content !== source : part.action !== 'leave';
      return file && noted ? [{ ...part, ...file }] : [];
    });
    if (parts.length === 0) return;
    const notes = await this.record.add(
      parts.map(({ name, content }) => ({
        file: keyOf(name),
        content,
        wanted: keyOf(wanted),
        number,
        source,
        recipe: replacesOriginal ? this.recipe.whole : this.recipeFor(input, output),
        origin: origin === undefined ? undefined : keyOf(origin),
        inPlace: replacesOriginal,
      })),
    );
    const { keepDates } = this.job.recipe.outputs[output]?.options ?? {};
    for (const [index, { name, path, action }] of parts.entries()) {
      const modified = keepDates ? await modifiedAt(path) : undefined;
      if (action !== 'adopt') await this.#place(path, name, action === 'replace', delivery);
      // A file that was adopted, or copied from another disk, has a date of its own.
      await setModified(this.pathOf(name), modified);
      const note = notes[index];
      if (note) this.record.confirm(note);
      if (note?.inPlace) this.edited.add(note);
    }
  }

  /** Once a job is `finished`, running it again in place is a new edit. */
  async close(finished: boolean): Promise<void> {
    await this.contents.save();
    if (this.job.dryRun) return;
    await this.staging.clear();
    await this.record.tidy(finished ? this.edited : new Set());
  }

  async #place(
    staged: string,
    name: string,
    overwrite: boolean,
    { decision, beforeReplacing }: Delivery,
  ): Promise<void> {
    const path = this.pathOf(name);
    if (!overwrite && (await moveIfFree(staged, path))) return;
    try {
      await makeFolderFor(path);
      // Only a link to the original is followed. Any other could lead out of the destination.
      if (overwrite && !decision.replacesOriginal) {
        if ((await lstat(path).catch(() => undefined))?.isSymbolicLink()) await rm(path);
      }
      if (overwrite) await refuseToReplaceRaw(path);
      if (overwrite)
        await refuseToLoseText(path, this.job.recipe.outputs[decision.output]?.options ?? {});
      await moveAtomically(staged, path, { overwrite, beforeReplacing });
    } catch (error) {
      const explained = fileError(error, 'write', path);
      throw explained instanceof DiskFullError ? RunError.from(explained) : explained;
    }
  }

  #withoutCachedOutputs(files: readonly MeasuredFile[]): MeasuredFile[] {
    let present: Set<string> | undefined;
    return files.filter((file) => {
      const name = this.sources.nameOf(file);
      const note = name === undefined ? undefined : this.cachedNoteOn(name);
      if (note?.bytes !== file.size || note.source === digest(file.identity)) return true;
      present ??= new Set(files.map(({ identity }) => digest(identity)));
      return !this.job.watch && !present.has(note.source);
    });
  }

  /** The files that are still as a run wrote them, with their notes. */
  async #written(files: readonly MeasuredFile[]): Promise<Map<MeasuredFile, Note[]>> {
    const notesOn = (file: MeasuredFile): Note[] => {
      const name = this.sources.nameOf(file);
      return name === undefined ? [] : this.record.about(name).filter(({ inPlace }) => !inPlace);
    };
    // Other shards are writing too. Their notes come before their files, so notes are read last.
    await this.record.refresh();
    const contents = new Map<MeasuredFile, Content | undefined>();
    await concurrently(files, FILE_LANES, async (file) => {
      if (notesOn(file).length > 0) contents.set(file, await this.contents.ifReadable(file.path));
    });
    if (contents.size > 0) await this.record.refresh();
    const written = new Map<MeasuredFile, Note[]>();
    for (const [file, content] of contents) {
      const notes = notesOn(file).filter((note) => note.content === content);
      if (notes.length > 0) written.set(file, notes);
    }
    return written;
  }
}
