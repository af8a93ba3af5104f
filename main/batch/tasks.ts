import type { Notice } from '@shared/base/notices';
import { problemOf, UserError } from '@shared/base/errors';
import type { OutputOptions } from '@shared/files/output/options';
import type { Size } from '@shared/base/geometry/rect';
import type { Edit } from '@shared/operations/declaring/operation';
import type { ReadOptions } from '../formats';
import type { InputInfo } from '../jobs/open/input';
import type { Content } from './contents';

/** A problem that every other file would have too, such as a full disk. It ends the run. */
export class RunError extends UserError {
  override readonly name: string = 'RunError';

  static from(error: unknown): RunError {
    const problem = problemOf(error);
    return new RunError(problem.code, problem.message, problem);
  }
}

interface FileTask {
  readonly input: string;
  readonly read: ReadOptions;
}

/** Learns what the names of a file's outputs depend on. */
export interface InspectTask extends FileTask {
  readonly kind: 'inspect';
  /** The stacks whose sizes are wanted. */
  readonly stacks: readonly (readonly Edit[])[];
}

export interface Inspection {
  readonly info: InputInfo;
  readonly sizes: readonly Size[];
}

/** A child writes only to the staging folder. The parent alone gives a file its name. */
export interface StagedOutput {
  readonly stagedPath: string;
  /** For messages. */
  readonly finalPath: string;
  readonly replacesOriginal: boolean;
  readonly operations: readonly Edit[];
  readonly options: OutputOptions;
}

export interface RenderTask extends FileTask {
  readonly kind: 'render';
  readonly outputs: readonly StagedOutput[];
}

export interface StagedFile {
  readonly path: string;
  readonly content: Content;
}

export interface RenderedFiles {
  /** For each output, its one file or its numbered frames. */
  readonly files: readonly (readonly StagedFile[])[];
  readonly notices: readonly Notice[];
  /** Set, with no files, if the original would give way to something worse. */
  readonly losses?: readonly string[];
}

/** Makes a small picture of a file after some edits. */
export interface PreviewTask extends FileTask {
  readonly kind: 'preview';
  readonly operations: readonly Edit[];
  readonly side: number;
}

/** The size is that of the result, of which `png` is a reduction. */
export interface Preview extends Size {
  /** In base64, because messages are JSON. */
  readonly png: string;
}

interface Results {
  inspect: Inspection;
  render: RenderedFiles;
  preview: Preview;
}

export type Task = InspectTask | RenderTask | PreviewTask;
export type TaskResult<Given extends Task> = Results[Given['kind']];

export interface Request {
  readonly id: number;
  readonly task: Task;
}

export type Reply =
  | { readonly kind: 'ready'; readonly software: boolean }
  | { readonly kind: 'unusable' | 'device-lost'; readonly message: string }
  | { readonly kind: 'result'; readonly id: number; readonly result: unknown }
  | { readonly kind: 'error'; readonly id: number; readonly message: string; endsRun: boolean };
