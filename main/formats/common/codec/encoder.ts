import type { Notices } from '@shared/base/notices';
import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import type { OutputOptions } from '@shared/files/output/options';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { Timing } from './header';
import type { Raster } from '../rasters/raster';
import type { OutputMetadata } from './output-metadata';
import type { Sink } from '../bytes/sink';

/** How finished pixels are to be written. */
export interface EncoderChoices {
  /** Present for an animation. */
  readonly timing: Timing | undefined;
  readonly metadata: OutputMetadata;
  readonly quality: number;
  readonly lossless: boolean;
  /** A smaller file is worth a much longer wait. */
  readonly thorough?: boolean | undefined;
  readonly options: OutputOptions;
  /** The source's own way, for what the options leave open. */
  readonly inherited: FileEncoding;
  readonly notices: Notices;
  readonly signal: AbortSignal | undefined;
}

export interface EncoderInput extends EncoderChoices {
  /** The first of `rasters`. There are more only for pages of unequal size. */
  readonly raster: Raster;
  readonly rasters: readonly Raster[];
  /** How many of the four stored channels say anything: grey or RGB, and alpha. */
  readonly channels: 1 | 2 | 3 | 4;
  /** The four channels are cyan, magenta, yellow and black. Only for a format that declares `inks`. */
  readonly inks?: boolean;
}

export type Encoder = (encoding: EncoderInput, sink: Sink) => Promise<void>;

/** An encoder that has its pixels. It may be asked for several qualities. */
export type PictureWriter = (choices: EncoderChoices, sink: Sink) => Promise<void>;

/** For one picture in colour. Undefined if the host would be quicker, or the choices need it. */
export type GpuEncoder = (
  engine: Engine,
  picture: Picture,
  choices: EncoderChoices,
) => Promise<PictureWriter | undefined>;
