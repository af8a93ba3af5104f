import type { Notice } from '@shared/base/notices';
import type { ColorSpace, ColorModel } from '@shared/pixels/color/color-space';
import type { Size } from '@shared/base/geometry/rect';
import type { TileDecoder } from '@shared/engine/tile-decoder';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { LensProfile } from '@shared/pixels/lens-profile';
import type { SampleFormat } from '@shared/pixels/pixels';
import type { ByteSource } from '../bytes/byte-source';
import type { Metadata } from '../metadata/metadata';
import type { Raster } from '../rasters/raster';

export interface Timing {
  /** Milliseconds for each frame. */
  readonly delays: readonly number[];
  /** How many times it plays; 0 is for ever. */
  readonly loop: number;
}

/** A file whose structure has been checked, and whose pixels have not been touched. */
export interface Header extends Size {
  readonly format: SampleFormat;
  readonly colorModel: ColorModel;
  readonly hasAlpha: boolean;
  readonly frames: number;
  readonly unreadFrames?: number;
  readonly timing?: Timing | undefined;
  readonly space: ColorSpace;
  readonly profileName: string | null;
  readonly metadata: Metadata;
  /** From a reader that has had to find it out anyway. */
  readonly encoding?: FileEncoding;
  /** For a file that says itself what its lens did. */
  readonly lens?: LensProfile | undefined;
  /** Decoding may add to these. */
  readonly notices: readonly Notice[];
  /** Every frame in order, upright. Several may share a raster. */
  decode(signal: AbortSignal | undefined): Promise<Raster[]>;
}

/** How a project asks for its pictures. No user sets this. */
export interface ProjectReading {
  /** Draws it as libvips does by itself, as the projects of version 1 need. */
  readonly svgAt72Dpi?: boolean | undefined;
  /** Draws it at exactly this size, which has nearly its own shape. */
  readonly svgSize?: Size | undefined;
}

/** How a caller with a GPU spares the host a decoding. No user sets this. */
export interface GpuReading {
  /** If it answers true, the host decodes the picture only when something reads from it. */
  readonly checkOnGpu?:
    ((picture: Size & { decoder: TileDecoder }) => Promise<boolean>) | undefined;
}

/** Reads a picture of any flat format that lies within another file. */
export type InnerReader = (source: ByteSource) => Promise<Header>;
