import type { Notices } from '@shared/base/notices';
import type { OutputOptions } from '@shared/files/output/options';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { Timing } from './header';
import type { Raster } from '../rasters/raster';
import type { OutputMetadata } from './output-metadata';
import type { Sink } from '../bytes/sink';

/** Finished pixels, and how they are to be written. */
export interface EncoderInput {
  /** The first of `rasters`. There are more only for pages of unequal size. */
  readonly raster: Raster;
  readonly rasters: readonly Raster[];
  /** How many of the four stored channels say anything: grey or RGB, and alpha. */
  readonly channels: 1 | 2 | 3 | 4;
  /** Present for an animation. */
  readonly timing: Timing | undefined;
  readonly metadata: OutputMetadata;
  readonly quality: number;
  readonly lossless: boolean;
  readonly options: OutputOptions;
  /** The source's own way, for what the options leave open. */
  readonly inherited: FileEncoding;
  readonly notices: Notices;
  readonly signal: AbortSignal | undefined;
}

export type Encoder = (encoding: EncoderInput, sink: Sink) => Promise<void>;
