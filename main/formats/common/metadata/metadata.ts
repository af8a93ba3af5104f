import type { Resolution } from '@shared/files/formats/image-info';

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
  /** That of each page after the first. */
  readonly laterPages?: readonly Metadata[] | undefined;
  readonly resolution?: Resolution | undefined;
  readonly attachments?: readonly Attachment[] | undefined;
  /** It has text, drawings, links or the like, of which only a picture is read. */
  readonly typeset?: boolean | undefined;
  /** Whether there is a location in a part of the file that is not among these. */
  readonly locationElsewhere?: boolean | undefined;
}
