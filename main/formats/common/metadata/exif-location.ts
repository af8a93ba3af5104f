import { bufferOf, memoryBytes } from '../bytes/byte-source';
import { unlessDamaged } from '../bytes/decode-error';
import { bytesPerValue, TAG, type Directory, type Field } from '../directories/fields';
import { DirectoryReader } from '../directories/read-directories';
import { GEOTIFF_TAGS, readExif } from './exif';
import { embedsGps, hasGps } from './gps';
import { iptcHoldsLocation } from './iptc';
import { bytesHoldLocation } from './location-scan';
import { isKnownPlaceless, noteNamesPlace } from './maker-note';
import { resourcesHoldLocation } from './photoshop-resources';
import { xmpText } from './xmp';
import { xmpHoldsLocation } from './xmp-location';

const GPS_POINTERS = ['\x88\x25\0\x04', '\x25\x88\x04\0'];

function fieldHoldsLocation(tag: number, field: Field, root: Directory): boolean {
  if (GEOTIFF_TAGS.includes(tag)) return true;
  if (tag === TAG.xmp) return xmpHoldsLocation(xmpText(field.bytes) ?? '');
  if (tag === TAG.iptc) return iptcHoldsLocation(field.bytes);
  if (tag === TAG.photoshop) return resourcesHoldLocation(field.bytes);
  if (tag === TAG.makerNote && noteNamesPlace(field, root)) return true;
  return tag !== TAG.icc && bytesPerValue(field.type) === 1 && bytesHoldLocation(field.bytes);
}

export function directoryHoldsLocation(directory: Directory, root = directory): boolean {
  return (
    hasGps(directory) ||
    [...directory].some(([tag, entry]) =>
      entry instanceof Map
        ? tag !== TAG.gps && directoryHoldsLocation(entry, root)
        : fieldHoldsLocation(tag, entry, root),
    )
  );
}

/** The thumbnail counts too, with its directory. */
export function exifHoldsLocation(exif: Uint8Array): boolean {
  const bytes = bufferOf(exif);
  const root = readExif(bytes)?.root;
  // Another program may make more of damaged data.
  if (!root) return GPS_POINTERS.some((pointer) => bytes.includes(pointer, 0, 'latin1'));
  const all = unlessDamaged(() => new DirectoryReader(memoryBytes(bytes)).all()) ?? [root];
  return all.some((found) => directoryHoldsLocation(found)) || embedsGps(bytes.subarray(1));
}

/** Maker notes go too: most are undocumented, and may repeat the place in a form of their own. */
export function withoutLocation(directory: Directory): Directory {
  const kept: Directory = new Map();
  for (const [tag, entry] of directory) {
    if (tag === TAG.gps) continue;
    if (entry instanceof Map) kept.set(tag, withoutLocation(entry));
    else if (tag === TAG.makerNote && !isKnownPlaceless(entry)) continue;
    else if (!fieldHoldsLocation(tag, entry, directory)) kept.set(tag, entry);
  }
  return kept;
}
