import type { Element } from '@xmldom/xmldom';
import { DecodeError } from '../common/bytes/decode-error';
import { isVariable, setStyle, styleOf, type Declaration } from './declarations';
import { allElements, childrenOf, createElement, linkOf, setLink } from './dom';
import { needsSimplifying, simplified, withVariables, type Variables } from './values';

const NOT_CSS = /^(style|href|id|class|d|points|content|data-.*|aria-.*)$/;
const MAX_COPIED_ELEMENTS = 200_000;
const MAX_CHAIN = 100;

function scopeOf(style: readonly Declaration[], inherited: Variables): Variables {
  const own = style.filter(({ property }) => isVariable(property));
  if (own.length === 0) return inherited;
  const declared = new Map(own.map(({ property, value }) => [property, value]));
  const known = new Map<string, string | undefined>();
  let chain = 0;
  const variables: Variables = (name) => {
    const value = declared.get(name);
    if (value === undefined || value === 'inherit') return inherited(name);
    if (!known.has(name) && value !== 'initial' && chain < MAX_CHAIN) {
      // One that is defined by itself finds no value.
      known.set(name, undefined);
      chain++;
      known.set(name, withVariables(value, variables));
      chain--;
    }
    return known.get(name);
  };
  return variables;
}

function resolveOwn(element: Element, inherited: Variables): Variables {
  const text = element.getAttribute('style') ?? '';
  const style = text.includes('--') || needsSimplifying(text) ? styleOf(element) : [];
  const variables = scopeOf(style, inherited);
  const resolve = (value: string): string | undefined => {
    if (!needsSimplifying(value)) return value;
    const known = withVariables(value, variables);
    return known && simplified(known);
  };
  for (const { name, localName, value } of [...element.attributes]) {
    if (NOT_CSS.test(localName ?? name)) continue;
    const resolved = resolve(value);
    if (resolved === undefined) element.removeAttribute(name);
    else if (resolved !== value) element.setAttribute(name, resolved);
  }
  let kept: Declaration[] = [];
  for (const declaration of style.filter(({ property }) => !isVariable(property))) {
    const value = resolve(declaration.value);
    if (value) kept.push({ ...declaration, value });
    else if (declaration.value) {
      // A missing variable still overrules what is weaker, and leaves the property unset.
      kept = kept.filter(({ property }) => property !== declaration.property);
      element.removeAttribute(declaration.property);
    }
  }
  if (style.length > 0)
    setStyle(
      element,
      kept.sort((a, b) => Number(a.important) - Number(b.important)),
    );
  return variables;
}

/** Unchanged copies, by link, of what `use` elements show and variables may affect. */
function reusedOriginals(elements: readonly Element[]): Map<string, Element> {
  const uses = elements.filter(({ localName }) => localName === 'use');
  const linked = new Set(uses.map(linkOf));
  const dependsOnPlace = (element: Element): boolean =>
    element.localName === 'use' ||
    [...element.attributes].some(({ value }) => /var\(/i.test(value));
  const originals = new Map<string, Element>();
  if (!elements.some((element) => element.getAttribute('style')?.includes('--'))) return originals;
  for (const element of elements) {
    const link = `#${element.getAttribute('id')}`;
    if (linked.has(link) && !originals.has(link) && allElements(element).some(dependsOnPlace)) {
      originals.set(link, element.cloneNode(true) as Element);
    }
  }
  return originals;
}

/** Works out CSS variables, which librsvg does not know, and whatever else `simplified` does. */
export function resolveValues(root: Element): void {
  const originals = reusedOriginals(allElements(root));
  const definitions = createElement(root, 'defs');
  const copies = new Map<Variables, Map<string, string>>();
  let copied = 0;

  /** What a `use` shows inherits from the `use`, so each set of variables needs a copy of it. */
  const copyFor = (link: string, variables: Variables, within: readonly string[]): string => {
    const original = originals.get(link);
    const made = copies.get(variables) ?? new Map<string, string>();
    if (!original || made.has(link) || within.includes(link)) return made.get(link) ?? link;
    const copy = original.cloneNode(true) as Element;
    if ((copied += allElements(copy).length) > MAX_COPIED_ELEMENTS || within.length > MAX_CHAIN) {
      throw new DecodeError('the drawing repeats too many elements', 'too-large');
    }
    const id = `lozenge-copy-${copied}`;
    copy.setAttribute('id', id);
    copies.set(variables, made.set(link, `#${id}`));
    definitions.appendChild(copy);
    visit(copy, variables, [...within, link]);
    return `#${id}`;
  };
  const visit = (element: Element, inherited: Variables, within: readonly string[]): void => {
    const variables = resolveOwn(element, inherited);
    if (element.localName === 'use') setLink(element, copyFor(linkOf(element), variables, within));
    for (const child of childrenOf(element)) visit(child, variables, within);
  };
  visit(root, () => undefined, []);
  root.appendChild(definitions);
}
