import type { Element, Node } from '@xmldom/xmldom';
import { embedsGps } from './gps';
import { namesLocation, revealsLocation, spellsCoordinates } from './location-text';
import { findProperties, isElement, isSimple, parseXmp, removeProperty, valueOf } from './xmp-tree';
import type { Property } from './xmp-tree';

/** Namespaces, and their properties that give the place without a name that says so. */
const BY_NAMESPACE: readonly (readonly [RegExp, RegExp])[] = [
  [/sonyericsson\.com\/cell|wgs84_pos|georss\.org|opengis\.net/, /^/],
  [/dji\.com/, /^(?:Flight|Gimbal|Rtk|LRF|CamReverse)/i],
  [/ns\.google\.com\/photos\/dd\//, /^Pose$/],
  [/rs\.tdwg\.org/, /^(?:footprint|island|waterBody|verbatim(?:Coord|SRS|Depth)|pointRadius)/i],
];
/** Camera Raw's settings have names such as `LocalToningHue`, and points in the picture. */
const SETTINGS = /^http:\/\/ns\.adobe\.com\/camera-raw/;
const COMMENT_NODE = 8;
export const BASE64_JPEG = '/9j/';

function isLocation(property: Property): boolean {
  const [namespace, name] = [property.namespaceURI ?? '', property.localName ?? ''];
  if (!SETTINGS.test(namespace) && namesLocation(name)) return true;
  if (BY_NAMESPACE.some(([uri, names]) => uri.test(namespace) && names.test(name))) return true;
  if (!isSimple(property)) return false;
  const value = valueOf(property);
  return value.startsWith(BASE64_JPEG)
    ? embedsGps(Buffer.from(value, 'base64'))
    : spellsCoordinates(value);
}

/** For text whose structure is not known, any word that could name a location counts. */
function mentionsLocation(text: string): boolean {
  return (
    BY_NAMESPACE.some(([uri]) => uri.test(text)) ||
    spellsCoordinates(text) ||
    [...new Set(text.match(/[A-Za-z]+/g))].some((word) => word !== 'Alt' && namesLocation(word))
  );
}

function commentsIn(element: Element): Node[] {
  return [...element.childNodes].flatMap((node) => {
    if (isElement(node)) return commentsIn(node);
    return node.nodeType === COMMENT_NODE && mentionsLocation(node.nodeValue ?? '') ? [node] : [];
  });
}

export function xmpHoldsLocation(packet: string): boolean {
  const root = parseXmp(packet);
  // A damaged packet is judged by its words, and so is what a longer one left behind it.
  if (!root) return mentionsLocation(packet);
  return (
    findProperties(root, isLocation).some((found) =>
      revealsLocation(found.localName ?? '', valueOf(found)),
    ) ||
    commentsIn(root).length > 0 ||
    mentionsLocation(/<\/(?:\w+:)?x[am]pmeta\s*>(.*)/s.exec(packet)?.[1] ?? '')
  );
}

export function removeXmpLocation(root: Element): void {
  for (const comment of commentsIn(root)) comment.parentNode?.removeChild(comment);
  findProperties(root, isLocation).forEach(removeProperty);
}
