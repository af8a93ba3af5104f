import type { OutputFormatName } from '@shared/files/formats/formats';
import type { LayeredFormatName } from '@shared/files/formats/layered-formats';
import { MAX_SEGMENT_DATA } from '../../jpeg/segments';
import { EXIF_PREFIX } from '../metadata/exif';

export type CarrierName = OutputFormatName | LayeredFormatName;

/** The kinds of metadata that a format has a place for. */
export interface Carrier {
  /** The most that it takes. */
  readonly exifBytes?: number;
  readonly xmp?: boolean;
  readonly iptc?: boolean;
  /** Photoshop's, such as paths. */
  readonly resources?: boolean;
  /** Most programs read only its XMP, so that repeats the credits in its EXIF and IPTC. */
  readonly prefersXmp?: boolean;
  readonly comments?: boolean;
  readonly resolution?: 'own' | 'in EXIF';
}

export const MAX_JPEG_EXIF_BYTES = MAX_SEGMENT_DATA - EXIF_PREFIX.length;

export const CARRIERS: Readonly<Record<CarrierName, Carrier>> = {
  jpeg: {
    exifBytes: MAX_JPEG_EXIF_BYTES,
    xmp: true,
    iptc: true,
    resources: true,
    comments: true,
    resolution: 'own',
  },
  tiff: { exifBytes: Infinity, xmp: true, iptc: true, resources: true, resolution: 'own' },
  png: { exifBytes: Infinity, xmp: true, comments: true, resolution: 'own' },
  webp: { exifBytes: Infinity, xmp: true, resolution: 'in EXIF' },
  // libexif reads no more than 64 KiB, and the encoder's placeholder needs some of that.
  avif: { exifBytes: 65_000, xmp: true, resolution: 'in EXIF' },
  gif: { xmp: true, comments: true },
  psd: { exifBytes: Infinity, xmp: true, iptc: true, prefersXmp: true, resolution: 'own' },
  ora: { resolution: 'own' },
  bmp: { resolution: 'own' },
  ico: {},
};
