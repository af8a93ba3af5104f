import type { TaskQueue } from '@shared/async/task-queue';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import { UserError } from '@shared/errors';
import type { OutputOptions } from '@shared/export/options';
import type { OpenedImage } from '../codecs';

export interface EncodeRequest {
  readonly engine: Engine;
  /** Exports that share one render in turn. Together, they would evict each other's tiles. */
  readonly renders?: TaskQueue | undefined;
  /** The finished picture at full size. Frames may differ in size. */
  readonly picture: (frame: number) => Promise<Picture>;
  readonly frames: number;
  /** Gives the metadata, the profile's own bytes and the timing. */
  readonly original?: OpenedImage | undefined;
  /** True when the pictures are exactly the original's, so a JPEG need not be encoded again. */
  readonly unedited: boolean;
  readonly options: OutputOptions;
  readonly signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export interface ExportRequest extends EncodeRequest {
  /** Its folder must exist. */
  readonly path: string;
  readonly overwrite: boolean;
  /** The user's consent to replace the original with a file that has fewer frames. */
  readonly dropFrames?: boolean | undefined;
}

interface Outcome {
  readonly width: number;
  readonly height: number;
  /** Sentences about what the output could not keep. Those of `original` are not repeated. */
  readonly notices: readonly string[];
}

export interface EncodeResult extends Outcome {
  readonly data: Uint8Array;
}

export interface ExportResult extends Outcome {
  /** One path, or one for each numbered frame. */
  readonly paths: readonly string[];
  /** Of all the files together. */
  readonly bytes: number;
}

/** Nothing was written. Ask the user, and repeat the request with `dropFrames`. */
export class FrameLossError extends UserError {
  override readonly name: string = 'FrameLossError';
}
