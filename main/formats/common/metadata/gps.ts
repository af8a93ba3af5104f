import { childOf, numbersOf, TAG, TYPE, type Directory } from '../directories/fields';
import { readExif } from './exif';

/**
 * The version, clock, state and datum of the receiver, and the units of its values. Cameras write
 * these when they have no fix, too.
 */
const RECEIVER_TAGS = [0, 1, 3, 5, 7, 8, 9, 10, 12, 14, 16, 18, 19, 21, 23, 25, 27, 29, 30];
export const TIFF_HEADERS = ['II*\0', 'MM\0*'];
const MAX_EMBEDDED = 64;

export function hasGps(directory: Directory | undefined): boolean {
  const gps = childOf(directory, TAG.gps) ?? childOf(childOf(directory, TAG.exif), TAG.gps);
  return [...(gps ?? [])].some(([tag, field]) => {
    if (RECEIVER_TAGS.includes(tag) || field instanceof Map) return false;
    if (field.type === TYPE.rational) return numbersOf(gps, tag).some((value) => value > 0);
    return /[^\0 ]/.test(field.bytes.toString('latin1').replace(/^(?:ASCII|UNICODE)\0/, ''));
  });
}

/** Where a signature occurs, as far as that is worth following up. */
export function occurrences(bytes: Buffer, signature: string, most = MAX_EMBEDDED): number[] {
  const found: number[] = [];
  for (let at = -1; found.length < most; found.push(at)) {
    at = bytes.indexOf(signature, at + 1, 'latin1');
    if (at < 0) break;
  }
  return found;
}

/** Whether there is EXIF data with a position anywhere in these bytes. */
export function embedsGps(bytes: Buffer): boolean {
  return TIFF_HEADERS.flatMap((header) => occurrences(bytes, header)).some((at) =>
    hasGps(readExif(bytes.subarray(at))?.root),
  );
}
