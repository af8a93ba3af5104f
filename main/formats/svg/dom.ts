import { DOMParser, type Element, type Node } from '@xmldom/xmldom';
import { messageOf } from '@shared/base/errors';
import { damaged, DecodeError, truncated } from '../common/bytes/decode-error';
import { MAX_SVG_BYTES, tooMuchText } from './text';

export const SVG = 'http://www.w3.org/2000/svg';
export const XLINK = 'http://www.w3.org/1999/xlink';

const MAX_NESTING = 250;
const MAX_ENTITY_NESTING = 4;
const DOCTYPE = /<!DOCTYPE[^[>]*(?:\[(.*?)\]\s*)?>/s;
const ENTITY = /<!ENTITY\s+([\w.:-]+)\s+(["'])(.*?)\2/gs;

/** Illustrator names its namespaces and styles by entities. Those in other files are not followed. */
function expandEntities(text: string): string {
  const declarations = DOCTYPE.exec(text.slice(0, 2 ** 16))?.[1];
  if (!declarations) return text;
  const entities = new Map([...declarations.matchAll(ENTITY)].map(([, name, , is]) => [name, is]));
  let [body, length] = [text.replace(DOCTYPE, ''), text.length];
  for (let round = 0; round < MAX_ENTITY_NESTING; round++) {
    body = body.replace(/&([\w.:-]+);/g, (reference, name: string) => {
      const value = entities.get(name);
      if ((length += value?.length ?? 0) > MAX_SVG_BYTES) throw tooMuchText();
      return value ?? reference;
    });
  }
  return body;
}

export function isElement(node: Node): node is Element {
  return node.nodeType === node.ELEMENT_NODE;
}

export function isText(node: Node): boolean {
  return node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE;
}

export function childrenOf(parent: Node): Element[] {
  return [...parent.childNodes].filter(isElement);
}

/** The element and all within it, in the order of the file. */
export function allElements(root: Element): Element[] {
  const found: Element[] = [];
  const visit = (element: Element, nesting: number): void => {
    if (nesting > MAX_NESTING) {
      throw new DecodeError(`its elements are nested more than ${MAX_NESTING} deep`, 'too-large');
    }
    found.push(element);
    for (const child of childrenOf(element)) visit(child, nesting + 1);
  };
  visit(root, 0);
  return found;
}

export function parseSvg(text: string): Element {
  const expanded = expandEntities(text).trimStart();
  let complaint = '';
  const parser = new DOMParser({
    locator: false,
    xmlns: { '': SVG, xlink: XLINK },
    onError(level, message) {
      if (level === 'warning') return;
      complaint ||= message;
      throw new Error(message);
    },
  });
  try {
    const root = parser.parseFromString(expanded, 'text/xml').documentElement;
    if (root) return root;
  } catch (error) {
    complaint ||= messageOf(error);
  }
  if (!/<\/(\w+:)?svg\s*>/.test(expanded)) throw truncated();
  throw damaged(`its XML is not well formed: ${complaint.replace(/\s+/g, ' ').slice(0, 100)}`);
}

/** A new element for the same document as `neighbour`. */
export function createElement(
  neighbour: Element,
  name: string,
  attributes: Readonly<Record<string, string | number | null | undefined>> = {},
): Element {
  const element = neighbour.ownerDocument?.createElementNS(SVG, name);
  if (!element) throw new Error('The element belongs to no document.');
  for (const [attribute, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(attribute, String(value));
  }
  return element;
}

export function linkOf(element: Element): string {
  return (element.getAttribute('href') ?? element.getAttributeNS(XLINK, 'href') ?? '').trim();
}

export function setLink(element: Element, link: string): void {
  element.removeAttributeNS(XLINK, 'href');
  element.setAttribute('href', link);
}

export function remove(node: Node): void {
  node.parentNode?.removeChild(node);
}
