import type { Element, Node } from '@xmldom/xmldom';
import { ownValue } from './declarations';
import { allElements, createElement, isElement, isText } from './dom';
import type { Omissions } from './omissions';

const PLACES = ['x', 'y', 'dx', 'dy'];
const NEUTRAL = /^(0(px|em)?|none|normal)?$/;
const UNDRAWN_SETTINGS = ['rotate', 'textLength', 'word-spacing', 'text-shadow'];

const CASES: Readonly<Record<string, (text: string) => string>> = {
  uppercase: (text) => text.toUpperCase(),
  lowercase: (text) => text.toLowerCase(),
  capitalize: (text) => text.replace(/(?<!\S)\p{L}/gu, (letter) => letter.toUpperCase()),
};

function textsIn(element: Element): Node[] {
  return [...element.childNodes].flatMap((node) => {
    if (!isElement(node)) return isText(node) ? [node] : [];
    return node.localName === 'title' || node.localName === 'desc' ? [] : textsIn(node);
  });
}

function inherited(
  element: Element | null,
  read: (element: Element) => string | null | undefined,
): string {
  return element ? read(element) || inherited(element.parentElement, read) : '';
}

/** Drawings made from PDF give each letter its place, and librsvg takes only the first. */
function placeLetters(element: Element): void {
  const lists = PLACES.map(
    (name) => [name, element.getAttribute(name)?.match(/[^\s,]+/g) ?? []] as const,
  ).filter(([, values]) => values.length > 1);
  if (lists.length === 0) return;
  const keepsSpaces = inherited(element, (outer) => outer.getAttribute('xml:space')) === 'preserve';
  const placed = Math.max(...lists.map(([, values]) => values.length));
  let [index, afterSpace] = [0, true];
  for (const node of textsIn(element)) {
    const letters = [...(node.nodeValue ?? '')];
    let used = 0;
    for (; used < letters.length && index < placed; used++) {
      const letter = letters[used]?.replace(/[\t\r\n]/, ' ') ?? '';
      if (letter === ' ' && afterSpace && !keepsSpaces) continue;
      afterSpace = letter === ' ';
      // The element itself gives the first letter its place.
      const own = index === 0 ? [] : lists.map(([name, values]) => [name, values[index]]);
      const span = createElement(element, 'tspan', {
        ...Object.fromEntries(own),
        'xml:space': 'preserve',
      });
      span.textContent = letter;
      node.parentNode?.insertBefore(span, node);
      index++;
    }
    node.textContent = letters.slice(used).join('');
  }
  for (const [name, [first = '0']] of lists) element.setAttribute(name, first);
}

/** Does for a `text` element what librsvg would not, or notes that it is not done. */
export function settleText(text: Element, omissions: Omissions): void {
  const parts = allElements(text);
  for (const node of textsIn(text)) {
    const change = inherited(node.parentElement, (outer) => ownValue(outer, 'text-transform'));
    if (Object.hasOwn(CASES, change))
      node.textContent = CASES[change]?.(node.nodeValue ?? '') ?? '';
  }
  for (const part of parts) {
    if (part.localName === 'textPath') omissions.add('features', 'text on a path');
    for (const name of UNDRAWN_SETTINGS) {
      if (!NEUTRAL.test(ownValue(part, name) ?? ''))
        omissions.add('features', `the ${name} of text`);
    }
    const baseline = ownValue(part, 'alignment-baseline');
    if (baseline && !ownValue(part, 'dominant-baseline'))
      part.setAttribute('dominant-baseline', baseline);
    placeLetters(part);
  }
}
