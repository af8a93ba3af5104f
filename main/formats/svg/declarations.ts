import type { Element } from '@xmldom/xmldom';
import type { CssNode, List } from 'css-tree';
import parse from 'css-tree/parser';

export interface Declaration {
  readonly property: string;
  readonly value: string;
  readonly important?: boolean;
}

/** Leaves values as text, since few need a closer look. */
export const RAW_VALUES = { parseValue: false, parseCustomProperty: false } as const;

export function isVariable(property: string): boolean {
  return property.startsWith('--');
}

export function declarationsIn(nodes: List<CssNode>): Declaration[] {
  return nodes.toArray().flatMap((node) => {
    if (node.type !== 'Declaration' || node.value.type !== 'Raw') return [];
    const property = isVariable(node.property) ? node.property : node.property.toLowerCase();
    return { property, value: node.value.value.trim(), important: node.important !== false };
  });
}

export function styleOf(element: Element): Declaration[] {
  const text = element.getAttribute('style');
  const list = text ? parse(text, { context: 'declarationList', ...RAW_VALUES }) : undefined;
  return list?.type === 'DeclarationList' ? declarationsIn(list.children) : [];
}

/** From the weakest to the strongest. One that librsvg does not understand leaves the one before. */
export function setStyle(element: Element, declarations: readonly Declaration[]): void {
  const text = declarations.map(({ property, value }) => `${property}:${value}`).join(';');
  element.setAttribute('style', text);
}

/** The element's own value, from its style or else its attribute. */
export function ownValue(element: Element, name: string): string | undefined {
  const styled = styleOf(element).findLast(({ property }) => property === name);
  return styled?.value ?? element.getAttribute(name) ?? undefined;
}
