import type { LimitFunction } from 'p-limit';
import type { Notice } from '@shared/base/notices';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import type { FormatName } from '@shared/files/formats/formats';
import type { OutputOptions } from '@shared/files/output/options';
import type { Plan } from '@shared/imaging/plans/plan';
import type { FileFacts } from '../../formats';
import type { Timing } from '../../formats/common/codec/header';
import type { OpenedImage } from '../../formats/common/codec/opened-image';

/** A picture at full size, which may say how it is turned and stretched from the original. */
export type Frame = Picture & Pick<Plan, 'axes'>;

export function frameOf(plan: Plan): Frame {
  return { ...plan.at(0), axes: plan.axes };
}

export interface EncodeRequest {
  readonly engine: Engine;
  /** Exports that share one render in turn. Together, they would evict each other's tiles. */
  readonly renders?: LimitFunction | undefined;
  /** Frames may differ in size. */
  readonly picture: (frame: number) => Promise<Frame>;
  readonly frames: number;
  /** Gives the metadata, the profile's own bytes and the timing. */
  readonly original?: OpenedImage | undefined;
  /** The file whose place this one takes, if the picture came from it. Without it, this is a copy. */
  readonly replaces?: FileFacts | undefined;
  /** The format of the file whose own frames these are. Those of a document of layers have none. */
  readonly source?: FormatName | undefined;
  /** In place of the original's. */
  readonly timing?: Timing | undefined;
  /** True when the pictures are exactly the original's, so they need not be encoded again. */
  readonly unedited: boolean;
  readonly options: OutputOptions;
  /** The file that was opened, which for a layered one is not the original. */
  readonly sourcePath?: string | undefined;
  /** The original's own bytes will do, even where encoding again would lose nothing. */
  readonly prefersOriginal?: boolean | undefined;
  /** A smaller file is worth a much longer wait. */
  readonly thorough?: boolean | undefined;
  /** Gives a 16-bit sRGB picture a profile, which it would otherwise go without. */
  readonly statesDeepSrgb?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

export interface ExportRequest extends EncodeRequest {
  /** Its folder must exist. */
  readonly path: string;
  readonly overwrite: boolean;
}

interface Outcome {
  readonly width: number;
  readonly height: number;
  /** What the output could not keep. Those of `original` are not repeated. */
  readonly notices: readonly Notice[];
}

export interface EncodeResult extends Outcome {
  readonly data: Uint8Array;
}

export interface ExportResult extends Outcome {
  /** One path, or one for each numbered frame. */
  readonly paths: readonly string[];
  /** Of all the files together. */
  readonly bytes: number;
  /** It is the input's own bytes, so it has even what reading left out. */
  readonly whole?: boolean | undefined;
  /** For a layered file: some part of a layer became pixels, or was left out. */
  readonly flattened?: boolean | undefined;
}
