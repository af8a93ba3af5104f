import type { ImageInfo } from '@shared/files/formats/image-info';
import type { Metadata } from './metadata';
import { childOf, numberOf, TAG, textOf, type Directory } from '../directories/fields';
import { readExif } from './exif';
import { holdsLocation } from './location';
import { xmpDateTaken } from './xmp';

/** A camera whose clock was never set writes zeros or spaces. */
const EXIF_DATE = /^([1-9]\d{3})[:-](0[1-9]|1[0-2])[:-](\d\d)[ T](\d\d:\d\d:\d\d)/;

function dateOf(details: Directory | undefined, tag: number): string | undefined {
  const [, year, month, day, time] = EXIF_DATE.exec(textOf(details, tag) ?? '') ?? [];
  return time && `${year}-${month}-${day}T${time}`;
}

/** A burst has several pictures in one second, and two cameras may be set to two zones. */
function exactMoment(details: Directory | undefined): Pick<ImageInfo, 'exactlyTaken'> {
  const date = dateOf(details, TAG.dateTaken);
  const [digits] = /^\d{1,9}/.exec(textOf(details, TAG.fractionTaken) ?? '') ?? [];
  const [zone = ''] = /^[-+][01]\d:[0-5]\d$/.exec(textOf(details, TAG.zoneTaken) ?? '') ?? [];
  const more = (digits ? `.${digits}` : '') + zone;
  return date && more ? { exactlyTaken: date + more } : {};
}

export function describeExif(
  metadata: Metadata,
): Pick<ImageInfo, 'camera' | 'dateTaken' | 'exactlyTaken' | 'hasLocation'> {
  const { exif, xmp = '' } = metadata;
  const root = readExif(exif)?.root;
  const details = childOf(root, TAG.exif);
  const camera = Object.entries({
    make: textOf(root, TAG.make),
    model: textOf(root, TAG.model),
    lens: textOf(details, TAG.lens),
    exposureTime: numberOf(details, TAG.exposureTime),
    fNumber: numberOf(details, TAG.fNumber),
    iso: numberOf(details, TAG.iso),
    focalLength: numberOf(details, TAG.focalLength),
  }).filter(([, value]) => value);
  return {
    camera: camera.length > 0 ? Object.fromEntries(camera) : null,
    dateTaken:
      dateOf(details, TAG.dateTaken) ??
      dateOf(details, TAG.dateDigitised) ??
      xmpDateTaken(xmp) ??
      null,
    ...exactMoment(details),
    hasLocation: holdsLocation(metadata),
  };
}
