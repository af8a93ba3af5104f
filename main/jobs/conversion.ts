import type { LimitFunction } from 'p-limit';
import type { Notices } from '@shared/base/notices';
import type { FieldValues } from '@shared/files/fields/values';
import type { OutputOptions } from '@shared/files/output/options';
import type { Edit } from '@shared/operations/declaring/operation';
import type { Planner } from '@shared/planning/planner';
import type { Input } from './open/input';
import type { Replaced } from './replaced-file';

/** What to make of an input. */
export interface Rendition {
  readonly operations: readonly Edit[];
  readonly options: OutputOptions;
  /** For the text of a template. */
  readonly fields?: FieldValues | undefined;
  /** The one frame to take from an animation. By default, all are taken. */
  readonly frame?: number | undefined;
}

export interface Output extends Rendition {
  /** Its folder must exist. Its extension gives the format, unless the options do. */
  readonly path: string;
  readonly overwrite: boolean;
  /** The file that the input came from, if this takes its place now or once it is moved. */
  readonly replaces?: Replaced | undefined;
}

export interface Controls {
  readonly signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

/** One input on its way to one output. */
export interface Conversion<Wanted extends Rendition = Output> extends Controls {
  readonly planner: Planner;
  readonly renders: LimitFunction;
  /** Takes what the operations have to say. */
  readonly notices: Notices;
  readonly input: Input;
  readonly output: Wanted;
}
