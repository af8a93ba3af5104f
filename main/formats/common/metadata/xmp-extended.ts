import { createHash } from 'node:crypto';
import { addDescription, addProperty, copyProperty, emptyXmp, packetOf } from './xmp-tree';
import { parseXmp, propertiesIn, removeProperty, xmlOf } from './xmp-tree';

/** XMP that outgrows one JPEG segment goes on in a second packet, which is named by its digest. */
export const EXTENSION_POINTER = { prefix: 'xmpNote', name: 'HasExtendedXMP' } as const;
const MAX_STANDARD_XMP_BYTES = 65_502;
const POINTER_ROOM = 400;

export function digestOf(extendedXmp: string): string {
  return createHash('md5').update(extendedXmp).digest('hex').toUpperCase();
}

/** Moves the longest properties to an extension until the rest fits. Undefined if it never does. */
export function splitXmp(xmp: string): { xmp: string; extendedXmp?: string } | undefined {
  let excess = Buffer.byteLength(xmp) - MAX_STANDARD_XMP_BYTES;
  if (excess <= 0) return { xmp };
  const [root, extension] = [parseXmp(xmp), emptyXmp()];
  if (!root) return undefined;
  const description = addDescription(extension);
  const longestFirst = propertiesIn(root)
    .map((property) => ({ property, length: Buffer.byteLength(xmlOf(property)) }))
    .sort((a, b) => b.length - a.length);
  for (const { property, length } of longestFirst) {
    copyProperty(property, description);
    removeProperty(property);
    excess -= length;
    // On its own a property repeats its namespaces, so the estimate is checked.
    if (excess < 0)
      excess = Buffer.byteLength(packetOf(root)) + POINTER_ROOM - MAX_STANDARD_XMP_BYTES;
    if (excess <= 0) break;
  }
  const extendedXmp = xmlOf(extension);
  addProperty(addDescription(root), EXTENSION_POINTER, [digestOf(extendedXmp)]);
  const standard = packetOf(root);
  return Buffer.byteLength(standard) <= MAX_STANDARD_XMP_BYTES
    ? { xmp: standard, extendedXmp }
    : undefined;
}
