import { childOf, TAG } from '../directories/fields';
import { readExif, writeExif } from './exif';
import type { Metadata } from './metadata';
import { findProperties, isSimple, packetOf, parseXmp, removeProperty, valueOf } from './xmp-tree';

/** The PNG keywords that credit a picture. Drawing programs keep the whole drawing under others. */
const CREDITS = /^(?:title|author|description|copyright|creation time|disclaimer|source)$/i;
/** Some programs make it from the pixels. */
const UNIQUE_ID = 0xa420;
/** Photoshop's copy of the words of each text layer, and digests of the pixels. */
const TELLING_PROPERTIES = /^(?:TextLayers|ImageUniqueID|.*Digest)$/;
const BASE64 = /^(?:data:[^,]*,)?(?:[A-Za-z0-9+/=]{60,}\s*)+$/;

function plainExif(bytes: Uint8Array | undefined): Uint8Array | undefined {
  const exif = readExif(bytes);
  if (!exif) return undefined;
  const details = childOf(exif.root, TAG.exif);
  for (const tag of [TAG.makerNote, UNIQUE_ID]) details?.delete(tag);
  return writeExif(exif);
}

function plainXmp(xmp: string | undefined): string | undefined {
  const root = xmp === undefined ? undefined : parseXmp(xmp);
  if (!root) return undefined;
  findProperties(
    root,
    (found) =>
      TELLING_PROPERTIES.test(found.localName ?? '') ||
      (isSimple(found) && BASE64.test(valueOf(found).slice(0, 240).trim())),
  ).forEach(removeProperty);
  return packetOf(root);
}

/**
 * For a picture of which a part is secret. Every encoding drops the previews that are known.
 * This drops the places where an unknown one, or the picture's words, could be.
 */
export function redactedMetadata(metadata: Metadata): Metadata {
  const { exif, xmp, pngExtras, laterPages } = metadata;
  return {
    ...metadata,
    exif: plainExif(exif),
    xmp: plainXmp(xmp),
    extendedXmp: undefined,
    photoshop: undefined,
    pngExtras: pngExtras?.filter(({ text }) => CREDITS.test(text?.keyword ?? '')),
    laterPages: laterPages?.map(redactedMetadata),
  };
}
