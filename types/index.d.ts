import type {
  DataOptions,
  ErrorCode,
  Info,
  MergingOptions,
  NoticeCode,
  Operation,
} from './declared.js';
import type { OutputOptions, ReadOptions, RecipeFile, RunOptions } from './declared.js';

export type { ErrorCode, Info, NoticeCode, Operation, OutputOptions, ReadOptions };

export type Path = string | URL;
/** A file, or the bytes of one. */
export type Source = Path | Uint8Array | ArrayBuffer;
export type Recipe = Partial<RecipeFile>;

export interface Cancellable {
  /** Stops the work, which then fails with the code `cancelled`. */
  signal?: AbortSignal | undefined;
}

export interface Edits extends OutputOptions, ReadOptions {
  /** A recipe file, the name of a shipped one, or the recipe itself. Options here override its own. */
  recipe?: Path | Recipe | undefined;
  /** A CSV, TSV or .xlsx file with a column `file`. Its other columns become fields, such as `{data.price}`. */
  data?: Path | undefined;
  /** Applied in order, after the recipe's. */
  operations?: readonly Operation[] | undefined;
}

export interface ApplyOptions extends Edits, Cancellable {
  /** The file to write, whose extension picks the format. Without it, the result has `data`. */
  output?: Path | undefined;
  /** The output is replaced, but the input itself needs `overwrite`. */
  ifExists?: 'skip' | 'overwrite' | undefined;
  /** Which of the recipe's outputs to make, from 1. */
  recipeOutput?: number | undefined;
  /** Reads the input as a raw volume, such as `256x256x113:u16`. */
  raw?: string | undefined;
  /** From 0 to 1. */
  onProgress?: ((fraction: number) => void) | undefined;
}

export interface MergeOptions
  extends Omit<ApplyOptions, 'raw'>, MergingOptions, Pick<DataOptions, 'sort'> {
  /** A .pdf or .tif gets pages, a .gif or .webp frames, and any other a contact sheet. */
  output: Path;
}

/** Something to know of work that succeeded. */
export interface Notice {
  readonly code: NoticeCode;
  readonly message: string;
  readonly nextStep?: string | undefined;
}

export interface Applied {
  readonly width: number;
  readonly height: number;
  /** The file's bytes, if no `output` was given. It is a `Buffer`. */
  readonly data?: Uint8Array;
  /** The files that were written: one, one for each numbered frame, or none. */
  readonly paths: readonly string[];
  readonly bytes: number;
  readonly notices: readonly Notice[];
}

export interface InfoOptions extends ReadOptions, Cancellable {}

export interface FileResult {
  readonly input: string;
  readonly outputs: readonly string[];
  readonly status: 'done' | 'skipped' | 'failed' | 'planned' | 'cancelled';
  /** Why it failed or was skipped, or its notices. Otherwise empty. */
  readonly message: string;
  readonly code?: ErrorCode | NoticeCode | undefined;
  readonly nextStep?: string | undefined;
  readonly bytesBefore: number;
  readonly bytesAfter: number;
}

export interface Progress {
  readonly phase: 'finding' | 'running' | 'paused' | 'watching';
  readonly total: number;
  readonly finished: number;
  readonly failed: number;
  /** Null until there is something to estimate from. */
  readonly secondsLeft: number | null;
}

export interface BatchOptions extends Edits, RunOptions, Pick<DataOptions, 'sort'>, Cancellable {
  /** The folder to write to. */
  output: Path;
  /** Names the outputs, as in `{date}/{index:4}`. */
  name?: string | undefined;
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Called as each file ends. */
  onResult?: ((result: FileResult) => void) | undefined;
}

export interface Report extends Readonly<Record<FileResult['status'], number>> {
  readonly files: readonly FileResult[];
  /** Files that are no inputs, such as hidden ones. */
  readonly passedOver: number;
  readonly bytesBefore: number;
  readonly bytesAfter: number;
  readonly seconds: number;
  /** What is said once for the whole run. */
  readonly notices: readonly string[];
  /** With `data`: the inputs that have no row, and the rows that are for no input. */
  readonly unmatched?:
    | {
        readonly files: readonly string[];
        readonly rows: readonly { readonly line: number; readonly file: string }[];
      }
    | undefined;
}

/** What every call fails with. */
export interface LozengeError extends Error {
  readonly code: ErrorCode;
  /** The file that it is about. */
  readonly subject?: string | undefined;
  readonly nextStep?: string | undefined;
}

/** Edits one picture, and writes it to `output`. */
export function apply(source: Source, options: ApplyOptions & { output: Path }): Promise<Applied>;
/** Edits one picture, and gives the new file's bytes. */
export function apply(
  source: Source,
  options?: ApplyOptions & { output?: undefined },
): Promise<Applied & { readonly data: Uint8Array }>;
export function apply(source: Source, options?: ApplyOptions): Promise<Applied>;

/** Edits folders and files. A file that fails is in the report, and the others go on. */
export function batch(sources: Path | readonly Path[], options: BatchOptions): Promise<Report>;

/** Makes one file of files and folders. If any of them fails, nothing is written. */
export function merge(sources: Path | readonly Path[], options: MergeOptions): Promise<Applied>;

/** Describes a picture from its headers. */
export function info(source: Source, options?: InfoOptions): Promise<Info>;
