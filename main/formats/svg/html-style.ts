import type { Element } from '@xmldom/xmldom';
import { styleOf } from './declarations';
import { DEFAULT_FONT_SIZE, pixelsOf } from './lengths';

/** The CSS properties of an HTML element, with those that it inherits. */
export interface HtmlStyle {
  readonly fontSize: number;
  readonly values: Readonly<Record<string, string | undefined>>;
}

const INHERITED =
  /^(color|font-(family|weight|style)|line-height|text-(align|decoration)|white-space|visibility)$/;
const BLOCKS =
  /^(html|body|div|p|h[1-6]|[uod]l|li|d[dt]|table|tbody|thead|tr|pre|blockquote|center|section|article|header|footer)$/;
const FONT_SHORTHAND = /^(.*?)([\d.]+(?:[a-z]+|%))(?:\s*\/\s*(\S+))?\s+(.+)$/i;
const SIDES = ['top', 'right', 'bottom', 'left'];

/** The part of a browser's own style sheet that labels rely on. */
const DEFAULTS: readonly (readonly [RegExp, Record<string, string>])[] = [
  [BLOCKS, { display: 'block' }],
  [/^(head|script|title)$/, { display: 'none' }],
  [/^(b|strong|th|h[1-6])$/, { 'font-weight': 'bold' }],
  [/^(i|em)$/, { 'font-style': 'italic' }],
  [/^u$/, { 'text-decoration': 'underline' }],
  [/^(s|del|strike)$/, { 'text-decoration': 'line-through' }],
  [/^(code|pre|tt)$/, { 'font-family': 'monospace' }],
  [/^pre$/, { 'white-space': 'pre' }],
  [/^center$/, { 'text-align': 'center' }],
  [/^p$/, { 'margin-top': '1em', 'margin-bottom': '1em' }],
  [/^h1$/, { 'font-size': '2em' }],
  [/^h2$/, { 'font-size': '1.5em' }],
  [/^h3$/, { 'font-size': '1.17em' }],
];

function longhands(property: string, value: string): Record<string, string | undefined> {
  if (property === 'margin' || property === 'padding') {
    const [top, right = top, bottom = top, left = right] = value.split(/\s+/);
    const lengths = [top, right, bottom, left];
    return Object.fromEntries(SIDES.map((side, index) => [`${property}-${side}`, lengths[index]]));
  }
  if (property === 'background') return { 'background-color': value };
  if (property !== 'font') return { [property]: value };
  const [, words = '', size, lineHeight, family] = FONT_SHORTHAND.exec(value) ?? [];
  return {
    'font-weight': /bold|\b[1-9]00\b/.exec(words)?.[0] ?? 'normal',
    'font-style': /italic|oblique/.exec(words)?.[0] ?? 'normal',
    'font-size': size,
    'line-height': lineHeight,
    'font-family': family,
  };
}

export function htmlStyle(element: Element, parent: HtmlStyle): HtmlStyle {
  const values = Object.fromEntries(
    Object.entries(parent.values).filter(([property]) => INHERITED.test(property)),
  );
  for (const [names, own] of DEFAULTS)
    if (names.test(element.localName ?? '')) Object.assign(values, own);
  const attributes = {
    color: 'color',
    face: 'font-family',
    align: 'text-align',
    'font-size': 'font-size',
  };
  for (const [attribute, property] of Object.entries(attributes)) {
    values[property] = element.getAttribute(attribute) ?? values[property];
  }
  for (const { property, value } of styleOf(element)) {
    if (value !== 'inherit') Object.assign(values, longhands(property, value));
  }
  const outer = parent.fontSize;
  return {
    values,
    fontSize: pixelsOf(values['font-size'], { fontSize: outer, whole: outer }) ?? outer,
  };
}

/** Of any element, by way of all that it lies in. */
export function inheritedStyle(element: Element): HtmlStyle {
  const { parentElement } = element;
  const outermost = { fontSize: DEFAULT_FONT_SIZE, values: {} };
  return htmlStyle(element, parentElement ? inheritedStyle(parentElement) : outermost);
}
