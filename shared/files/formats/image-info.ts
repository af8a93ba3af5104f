import type { FormatName } from './formats';
import type { Size } from '../../base/geometry/rect';
import type { ColorModel } from '../../pixels/color/color-space';

/** Pixels per inch. */
export interface Resolution {
  readonly x: number;
  readonly y: number;
}

export interface CameraData {
  readonly make?: string | undefined;
  readonly model?: string | undefined;
  readonly lens?: string | undefined;
  /** Seconds. */
  readonly exposureTime?: number | undefined;
  readonly fNumber?: number | undefined;
  readonly iso?: number | undefined;
  /** Millimetres. */
  readonly focalLength?: number | undefined;
}

export const CHROMA_CHOICES = ['4:2:0', '4:4:4'] as const;
export const TIFF_COMPRESSIONS = ['none', 'packbits', 'lzw', 'deflate', 'fax', 'jpeg'] as const;

/** How a file's pixels are stored, in the terms that can be written again. */
export interface FileEncoding {
  readonly lossless?: boolean | undefined;
  /** Estimated from the file's quantisers. */
  readonly quality?: number | undefined;
  /** Anything finer than 4:2:0 counts as 4:4:4. */
  readonly chroma?: (typeof CHROMA_CHOICES)[number] | undefined;
  readonly palette?: boolean | undefined;
  readonly progressive?: boolean | undefined;
  /** Of a sample, or of an index into the palette. */
  readonly bits?: number | undefined;
  readonly compression?: (typeof TIFF_COMPRESSIONS)[number] | undefined;
  readonly whiteIsZero?: boolean | undefined;
}

/** What a file's headers say. Plain data. The size is that of the first frame, once upright. */
export interface ImageInfo extends Size {
  readonly format: FormatName;
  readonly bytes: number;
  /** The bits per sample that it is edited in; 32 is floating point. */
  readonly depth: 8 | 16 | 32;
  /** As stored. Every picture is RGB once it is open. */
  readonly colorModel: ColorModel;
  readonly hasAlpha: boolean;
  /** Absent from a file that has layers. */
  readonly encoding?: FileEncoding | undefined;
  readonly frames: number;
  /** Frames that the file holds and that are not read, such as those of an APNG. */
  readonly unreadFrames: number;
  /** The description of the embedded profile. */
  readonly profile: string | null;
  readonly resolution: Resolution | null;
  readonly camera: CameraData | null;
  /** By the camera's clock, as `2024-05-17T14:03:09`. */
  readonly dateTaken: string | null;
  /** With the fraction of a second or the time zone, if the camera gave either. */
  readonly exactlyTaken?: string | undefined;
  readonly hasLocation: boolean;
}
