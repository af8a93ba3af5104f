import { DOMParser, XMLSerializer, type Attr, type Element } from '@xmldom/xmldom';

export const NAMESPACE = {
  rdf: 'http://www.w3.org/1999/02/22-rdf-syntax-ns#',
  dc: 'http://purl.org/dc/elements/1.1/',
  exif: 'http://ns.adobe.com/exif/1.0/',
  Iptc4xmpCore: 'http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/',
  photoshop: 'http://ns.adobe.com/photoshop/1.0/',
  tiff: 'http://ns.adobe.com/tiff/1.0/',
  xmp: 'http://ns.adobe.com/xap/1.0/',
  xmpNote: 'http://ns.adobe.com/xmp/note/',
} as const;

/** A property, a field of a struct or an item of an array, in either of XMP's notations. */
export type Property = Element | Attr;

export interface XmpName {
  readonly prefix: keyof typeof NAMESPACE;
  readonly name: string;
}

const XML = 'http://www.w3.org/XML/1998/namespace';
const SYNTAX: readonly (string | null)[] = [XML, 'http://www.w3.org/2000/xmlns/', NAMESPACE.rdf];
const MAX_DEPTH = 100;
const FORBIDDEN_IN_XML = /[^\t\n\r\x20-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu;

export function isElement(node: { nodeType: number }): node is Element {
  return node.nodeType === 1;
}

function childElements(parent: Element): Element[] {
  return [...parent.childNodes].filter(isElement);
}

function isRdf(node: Property, ...names: string[]): boolean {
  return node.namespaceURI === NAMESPACE.rdf && names.includes(node.localName ?? '');
}

function isTooDeep(element: Element, depth = 0): boolean {
  return depth > MAX_DEPTH || childElements(element).some((child) => isTooDeep(child, depth + 1));
}

/** The root of a packet, unless it is damaged. No entities of its own are expanded. */
export function parseXmp(packet: string): Element | undefined {
  const parser = new DOMParser({
    locator: false,
    // Careless programs take the usual prefixes for granted.
    xmlns: { ...NAMESPACE, x: 'adobe:ns:meta/' },
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, '\n'),
    onError(level, message) {
      if (level !== 'warning') throw new SyntaxError(message);
    },
  });
  // What surrounds the root is padding, or what is left of a longer packet.
  const end = /<\/(?:\w+:)?x[am]pmeta\s*>/.exec(packet);
  const text = packet
    .slice(packet.indexOf('<'), end ? end.index + end[0].length : packet.lastIndexOf('>') + 1)
    .replace(FORBIDDEN_IN_XML, ' ');
  try {
    const root = parser.parseFromString(text, 'text/xml').documentElement;
    return root && !isTooDeep(root) ? root : undefined;
  } catch {
    return undefined;
  }
}

export function emptyXmp(): Element {
  const text = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="${NAMESPACE.rdf}"/></x:xmpmeta>`;
  return new DOMParser().parseFromString(text, 'text/xml').documentElement as Element;
}

export function xmlOf(node: Property): string {
  return new XMLSerializer().serializeToString(node);
}

export function packetOf(root: Element): string {
  return `<?xpacket begin="\uFEFF" id="W5M0MpCehiHzreSzNTczkc9d"?>${xmlOf(root)}<?xpacket end="w"?>`;
}

/** What is directly within a property, past RDF's own wrappers. */
export function propertiesIn(parent: Element): Property[] {
  return [
    ...[...parent.attributes].filter(({ namespaceURI }) => !SYNTAX.includes(namespaceURI)),
    ...childElements(parent).flatMap((child) =>
      isRdf(child, 'RDF', 'Description', 'Seq', 'Bag', 'Alt') ? propertiesIn(child) : [child],
    ),
  ];
}

/** The outermost properties that pass the test, at any depth. */
export function findProperties(parent: Element, test: (found: Property) => boolean): Property[] {
  return propertiesIn(parent).flatMap((property) => {
    if (test(property)) return [property];
    return isElement(property) ? findProperties(property, test) : [];
  });
}

export function isSimple(property: Property): boolean {
  return !isElement(property) || childElements(property).length === 0;
}

/** For a struct or an array, all its values in a row. */
export function valueOf(property: Property): string {
  if (!isElement(property)) return property.value;
  const own = [...property.childNodes].map((node) => (isElement(node) ? '' : node.nodeValue));
  const resource = property.getAttributeNS(NAMESPACE.rdf, 'resource');
  const within = [...property.attributes].filter((attribute) => isRdf(attribute, 'value'));
  return [own.join(''), resource, ...[...within, ...propertiesIn(property)].map(valueOf)]
    .join(' ')
    .trim();
}

export function setValue(property: Property, value: string): void {
  if (isElement(property)) property.textContent = value;
  else property.ownerElement?.setAttributeNS(property.namespaceURI, property.name, value);
}

export function removeProperty(property: Property): void {
  if (isElement(property)) property.parentNode?.removeChild(property);
  else property.ownerElement?.removeAttributeNode(property);
}

export function propertyNamed(root: Element, { prefix, name }: XmpName): Property | undefined {
  return propertiesIn(root).find(
    (found) => found.namespaceURI === NAMESPACE[prefix] && found.localName === name,
  );
}

function append(parent: Element, namespace: string | null, name: string): Element {
  const child = parent.ownerDocument?.createElementNS(namespace, name) as Element;
  parent.appendChild(child);
  return child;
}

/** A new description, so that its prefixes cannot clash with those of the others. */
export function addDescription(root: Element): Element {
  const rdf = isRdf(root, 'RDF')
    ? root
    : (childElements(root).find((child) => isRdf(child, 'RDF')) ??
      append(root, NAMESPACE.rdf, 'rdf:RDF'));
  const about = childElements(rdf)[0]?.getAttributeNS(NAMESPACE.rdf, 'about');
  const description = append(rdf, NAMESPACE.rdf, 'rdf:Description');
  description.setAttributeNS(NAMESPACE.rdf, 'rdf:about', about ?? '');
  return description;
}

/** The property may belong to another packet. */
export function copyProperty(property: Property, description: Element): void {
  if (isElement(property)) {
    description.appendChild(description.ownerDocument?.importNode(property, true) as Element);
  } else {
    append(description, property.namespaceURI, property.name).textContent = property.value;
  }
}

export type ArrayKind = 'Seq' | 'Bag' | 'Alt';

export function addProperty(
  description: Element,
  { prefix, name, array }: XmpName & { readonly array?: ArrayKind },
  values: readonly string[],
): void {
  const texts = values.map((value) => value.replace(FORBIDDEN_IN_XML, ' '));
  const property = append(description, NAMESPACE[prefix], `${prefix}:${name}`);
  if (!array) {
    property.textContent = texts.join('\n');
    return;
  }
  const list = append(property, NAMESPACE.rdf, `rdf:${array}`);
  for (const text of array === 'Alt' ? [texts.join('\n')] : texts) {
    const item = append(list, NAMESPACE.rdf, 'rdf:li');
    if (array === 'Alt') item.setAttributeNS(XML, 'xml:lang', 'x-default');
    item.textContent = text;
  }
}
