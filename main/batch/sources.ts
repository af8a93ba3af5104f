import { join, resolve, sep } from 'node:path';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import type { NameBook } from '@shared/files/batch/name-book';
import { sizeOf, type Content, type Contents } from './contents';
import type { MeasuredFile } from './inputs';
import type { PlannedFile } from './naming';

/** Finds a picture among files by its content. Only those of the right size are read. */
export class PictureSet {
  readonly #bySize = new Map<number, string[]>();
  readonly #read = new Map<number, Promise<Map<Content | undefined, string>>>();

  constructor(
    files: readonly MeasuredFile[],
    private readonly contents: Contents,
  ) {
    for (const { size, path } of files) {
      const paths = this.#bySize.get(size) ?? [];
      this.#bySize.set(size, paths);
      paths.push(path);
    }
  }

  async has(picture: Content): Promise<boolean> {
    const size = sizeOf(picture);
    const reading = this.#read.get(size) ?? this.#readAll(size);
    this.#read.set(size, reading);
    const path = (await reading).get(picture);
    // It may have gone since it was read.
    return path !== undefined && (await this.contents.ifReadable(path)) === picture;
  }

  async #readAll(size: number): Promise<Map<Content | undefined, string>> {
    const paths = new Map<Content | undefined, string>();
    await concurrently(this.#bySize.get(size) ?? [], FILE_LANES, async (path) => {
      paths.set(await this.contents.ifReadable(path), path);
    });
    return paths;
  }
}

function below(folder: string, path: string): string | undefined {
  const prefix = join(folder, sep);
  return path.startsWith(prefix) ? path.slice(prefix.length).replaceAll(sep, '/') : undefined;
}

/** The files that a job reads, which no output may take the place of. */
export class Sources {
  /** The pictures that this run, or another part of its job, is about to give outputs. */
  inputs: PictureSet;
  readonly #real = new Set<string>();
  readonly #mainNames = new Map<string, MeasuredFile>();

  /** `references` are the real paths of the files that the recipe reads. */
  constructor(
    private readonly destination: { readonly given: string; readonly real: string },
    readonly references: Set<string>,
    private readonly book: NameBook,
    private readonly contents: Contents,
  ) {
    this.inputs = new PictureSet([], contents);
  }

  includes(real: string): boolean {
    return this.#real.has(real) || this.references.has(real);
  }

  protect(files: readonly MeasuredFile[]): void {
    for (const file of files) {
      const { identity, real } = file;
      this.#real.add(real);
      const name = this.nameOf(file);
      if (name === undefined) continue;
      this.book.reserve(name, identity);
      if (identity === real || !this.#mainNames.has(real)) this.#mainNames.set(real, file);
    }
  }

  setInputs(files: readonly PlannedFile[]): void {
    const inputs = files.map(({ input }) => input).filter(({ problem }) => !problem);
    for (const { path } of inputs) this.contents.forget(path);
    this.inputs = new PictureSet(inputs, this.contents);
  }

  /** Links can give one original several names. It is replaced under this one only. */
  mainNameOf(file: MeasuredFile): MeasuredFile {
    return this.#mainNames.get(file.real) ?? file;
  }

  /** Its name in the destination, if it lies there or in a folder that is linked from there. */
  nameOf({ identity, path }: MeasuredFile): string | undefined {
    return below(this.destination.real, identity) ?? below(this.destination.given, resolve(path));
  }
}
