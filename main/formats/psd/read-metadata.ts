import type { ImageResources } from 'ag-psd';
import type { Metadata } from '../common/metadata/metadata';
import { descriptivePart, readExif, type Exif } from '../common/metadata/exif';

export function metadataFromPsd({ exifData, xmpMetadata, iptcData }: ImageResources): Metadata {
  return { exif: exifData, xmp: xmpMetadata, iptc: iptcData };
}

/** Without the orientation, since Photoshop stores its pixels upright whatever the tag says. */
export function exifForLayer(bytes: Uint8Array | undefined): Exif | undefined {
  const exif = readExif(bytes);
  return exif && { ...exif, root: descriptivePart(exif.root) };
}
