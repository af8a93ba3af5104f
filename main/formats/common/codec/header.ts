import type { Notice } from '@shared/base/notices';
import type { ColorSpace, ColorModel } from '@shared/pixels/color/color-space';
import type { Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import type { SampleFormat } from '@shared/pixels/pixels';
import type { ByteSource } from '../bytes/byte-source';
import type { Raster } from '../rasters/raster';

/** What a file holds besides its picture that is lost when the picture is encoded again. */
export type Attachment =
  | 'gain map'
  | 'video'
  | 'depth map'
  | 'sound'
  | 'thermal data'
  | 'layers'
  | 'extra channels'
  | 'other pictures'
  | 'other data';

/** A chunk of text, or another that its maker marked as safe to copy after an edit. */
export interface PngExtra {
  readonly type: string;
  readonly data: Uint8Array;
  /** What the data says, for a chunk of text. */
  readonly text?: { readonly keyword: string; readonly value: string } | undefined;
}

/** What a file carries besides its pixels. Plain data. */
export interface Metadata {
  /** The profile that describes the decoded values. Absent when they were converted. */
  readonly icc?: Uint8Array | undefined;
  /** The name of the profile that they were converted from. */
  readonly convertedFrom?: string | undefined;
  /** From the TIFF header on. */
  readonly exif?: Uint8Array | undefined;
  readonly xmp?: string | undefined;
  /** The second packet of a JPEG whose XMP is too long for one. */
  readonly extendedXmp?: string | undefined;
  /** Captions, keywords and credits, as IPTC records. */
  readonly iptc?: Uint8Array | undefined;
  /** Photoshop's resources, such as clipping paths. */
  readonly photoshop?: Uint8Array | undefined;
  /** Those of JPEG and GIF, which have no declared encoding. */
  readonly comments?: readonly Uint8Array[] | undefined;
  readonly pngExtras?: readonly PngExtra[] | undefined;
  /** That of each page of a TIFF after the first. */
  readonly laterPages?: readonly Metadata[] | undefined;
  readonly resolution?: Resolution | undefined;
  readonly attachments?: readonly Attachment[] | undefined;
  /** Whether there is a location in a part of the file that is not among these. */
  readonly locationElsewhere?: boolean | undefined;
}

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
  /** Decoding may add to these. */
  readonly notices: readonly Notice[];
  /** Every frame in order, upright. Several may share a raster. */
  decode(signal: AbortSignal | undefined): Promise<Raster[]>;
}

export interface ReadOptions {
  /** The width in pixels at which a drawing is rendered. By default, its own. */
  readonly svgWidth?: number | undefined;
  /** With `svgWidth`, the drawing fits inside both. */
  readonly svgHeight?: number | undefined;
}

export type HeaderReader = (source: ByteSource, options: ReadOptions) => Header | Promise<Header>;
