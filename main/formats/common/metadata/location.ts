import type { Metadata, PngExtra } from './metadata';
import { exifHoldsLocation } from './exif-location';
import { iptcHoldsLocation } from './iptc';
import { bytesHoldLocation } from './location-scan';
import { namesLocation, revealsLocation } from './location-text';
import { resourcesHoldLocation } from './photoshop-resources';
import { xmpHoldsLocation } from './xmp-location';

const known = new WeakMap<Metadata, boolean>();

export function extraHoldsLocation({ data, text }: PngExtra): boolean {
  if (!text) return bytesHoldLocation(data);
  // ImageMagick puts the name of the group first, as in `exif:GPSLatitude`.
  const name = text.keyword.slice(text.keyword.lastIndexOf(':') + 1);
  return namesLocation(name) || bytesHoldLocation(Buffer.from(text.value));
}

function revealingExtra(extra: PngExtra): boolean {
  const { text } = extra;
  return (!text || revealsLocation(text.keyword, text.value)) && extraHoldsLocation(extra);
}

function search(metadata: Metadata): boolean {
  const { exif, xmp, extendedXmp, iptc, photoshop, comments = [], pngExtras = [] } = metadata;
  return Boolean(
    metadata.locationElsewhere ||
    (exif && exifHoldsLocation(exif)) ||
    (iptc && iptcHoldsLocation(iptc)) ||
    (photoshop && resourcesHoldLocation(photoshop)) ||
    [xmp, extendedXmp].some((packet) => packet && xmpHoldsLocation(packet)) ||
    comments.some(bytesHoldLocation) ||
    pngExtras.some(revealingExtra) ||
    metadata.laterPages?.some(search),
  );
}

/** Whether coordinates or place names are anywhere in the file, so that `no-gps` has work to do. */
export function holdsLocation(metadata: Metadata): boolean {
  const found = known.get(metadata) ?? search(metadata);
  known.set(metadata, found);
  return found;
}
