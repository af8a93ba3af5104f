import type { Element } from '@xmldom/xmldom';
import { clamp } from '@shared/base/geometry/rect';
import { MOST_STARS, REJECTED } from '@shared/files/folder/rating';
import { numberOf } from '../directories/fields';
import { readExif } from './exif';
import type { Metadata } from './metadata';
import { addDescription, addProperty, emptyXmp, NAMESPACE, packetOf, parseXmp } from './xmp-tree';
import { propertiesIn, propertyNamed, removeProperty, setValue, valueOf } from './xmp-tree';
import { xmlOf, type Property } from './xmp-tree';

const RATING = { prefix: 'xmp', name: 'Rating' } as const;
const FOR_EXTENSION = { prefix: 'photoshop', name: 'SidecarForExtension' } as const;
const DYNAMIC_MEDIA = 'http://ns.adobe.com/xmp/1.0/DynamicMedia/';
/** Windows and some cameras put stars here. */
const EXIF_RATING = 0x4746;

/** Lightroom rejects a picture with a flag, and leaves its stars. */
function rejectingFlags(root: Element): Property[] {
  return propertiesIn(root).filter(
    (found) =>
      found.namespaceURI === DYNAMIC_MEDIA &&
      /^(pick=-1|good=false)$/i.test(`${found.localName}=${valueOf(found)}`),
  );
}

function asRating(value: number | undefined): number | undefined {
  if (value === undefined || Number.isNaN(value)) return undefined;
  return value < 0 ? REJECTED : clamp(Math.round(value), 0, MOST_STARS);
}

export function ratingInXmp(root: Element): number | undefined {
  if (rejectingFlags(root).length > 0) return REJECTED;
  const property = propertyNamed(root, RATING);
  return property && asRating(Number.parseFloat(valueOf(property)));
}

export function ratingInFile({ xmp, exif }: Metadata): number | undefined {
  const root = xmp === undefined ? undefined : parseXmp(xmp);
  return (root && ratingInXmp(root)) ?? asRating(numberOf(readExif(exif)?.root, EXIF_RATING));
}

/** In lower case. Adobe's programs say so in a sidecar whose name leaves the extension out. */
export function extensionServedBy(root: Element): string | undefined {
  const property = propertyNamed(root, FOR_EXTENSION);
  return property && valueOf(property).toLowerCase();
}

export function newRatingPacket(rating: number, extension?: string): string {
  const root = emptyXmp();
  const description = addDescription(root);
  addProperty(description, RATING, [String(rating)]);
  if (extension) addProperty(description, FOR_EXTENSION, [extension.toUpperCase()]);
  return `${packetOf(root)}\n`;
}

/** The packet with another rating, and all else as it was. Nothing if it is damaged. */
export function withRating(packet: string, rating: number): string | undefined {
  const root = parseXmp(packet);
  if (!root || !['adobe:ns:meta/', NAMESPACE.rdf].includes(root.namespaceURI ?? ''))
    return undefined;
  if (rating !== REJECTED) rejectingFlags(root).forEach(removeProperty);
  const present = propertiesIn(root).filter(
    ({ namespaceURI, localName }) => namespaceURI === NAMESPACE.xmp && localName === RATING.name,
  );
  for (const property of present) setValue(property, String(rating));
  if (present.length === 0) addProperty(addDescription(root), RATING, [String(rating)]);
  const before = packet.slice(0, packet.indexOf(`<${root.tagName}`));
  const end = packet.indexOf(`</${root.tagName}`);
  const after = end < 0 ? '\n' : packet.slice(packet.indexOf('>', end) + 1);
  return before.replace(/(encoding=["'])[^"']*/, '$1UTF-8') + xmlOf(root) + after;
}
