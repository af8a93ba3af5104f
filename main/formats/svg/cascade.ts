import type { Element, Node } from '@xmldom/xmldom';
import { compile, type Options } from 'css-select';
import type { Atrule, CssNode, List, Selector } from 'css-tree';
import parse from 'css-tree/parser';
import walk from 'css-tree/walker';
import { declarationsIn, RAW_VALUES, setStyle, styleOf, type Declaration } from './declarations';
import { allElements, isElement, remove } from './dom';
import { pixelsOf } from './lengths';
import type { Omissions } from './omissions';

interface Rule {
  readonly matches: (element: Element) => boolean;
  readonly specificity: number;
  readonly order: number;
  readonly declarations: readonly Declaration[];
}

const adapter: NonNullable<Options<Node, Element>['adapter']> = {
  isTag: isElement,
  getAttributeValue: (element, name) => element.getAttribute(name) ?? undefined,
  hasAttrib: (element, name) => element.hasAttribute(name),
  getChildren: (node) => [...node.childNodes],
  getName: (element) => element.localName ?? '',
  getParent: (element) => element.parentNode,
  getSiblings: (node) => [...(node.parentNode?.childNodes ?? [node])],
  getText: (node) => node.textContent ?? '',
  removeSubsets: (nodes) => nodes,
};

const WEIGHTS: Readonly<Record<string, number>> = {
  IdSelector: 1e6,
  ClassSelector: 1e3,
  AttributeSelector: 1e3,
  PseudoClassSelector: 1e3,
  TypeSelector: 1,
};
const ANY_ELEMENT = '*';
const ORDINARY_SCREEN = /^(all|screen|prefers-color-scheme:light|[\w-]+:no-preference)?$/;

function specificityOf(selector: Selector): number {
  let sum = 0;
  walk(selector, (node) => {
    const name = 'name' in node ? node.name : '';
    if (node.type === 'PseudoClassSelector' && name === 'where') return walk.skip;
    const wraps = node.type === 'PseudoClassSelector' && ['is', 'not', 'has'].includes(node.name);
    if (!wraps && name !== ANY_ELEMENT) sum += WEIGHTS[node.type] ?? 0;
    return undefined;
  });
  return sum;
}

/** A class or id that the element must have, so that it is tried against few rules. */
function keyOf(selector: Selector): string {
  const last = selector.children.last;
  if (last?.type === 'ClassSelector') return `.${last.name}`;
  return last?.type === 'IdSelector' ? `#${last.name}` : ANY_ELEMENT;
}

/** For a light screen as wide as the drawing. */
function mediaApplies(queries: string, width: number): boolean {
  const holds = (condition: string): boolean => {
    const [, bound, length] = /^(min|max)-width:(.*)/.exec(condition) ?? [];
    if (!bound) return ORDINARY_SCREEN.test(condition);
    return (width - (pixelsOf(length) ?? NaN)) * (bound === 'min' ? 1 : -1) >= 0;
  };
  return queries.split(',').some((query) => {
    const [, word, rest = ''] = /^\s*(not\b|only\b)?(.*)/s.exec(query.toLowerCase()) ?? [];
    const all = rest.split(/\band\b/).every((part) => holds(part.replace(/[\s()]/g, '')));
    return all !== (word === 'not');
  });
}

class StyleSheets {
  readonly #rules = new Map<string, Rule[]>();
  #count = 0;

  constructor(
    private readonly width: number,
    private readonly omissions: Omissions,
  ) {}

  add(text: string): void {
    const sheet = parse(text, { ...RAW_VALUES, parseAtrulePrelude: false, positions: true });
    if (sheet.type === 'StyleSheet') this.#addAll(sheet.children, text);
  }

  /** From the weakest to the strongest. */
  declarationsFor(element: Element): Declaration[] {
    const classes = element.getAttribute('class')?.split(/\s+/) ?? [];
    return [ANY_ELEMENT, `#${element.getAttribute('id')}`, ...classes.map((name) => `.${name}`)]
      .flatMap((key) => this.#rules.get(key) ?? [])
      .filter(({ matches }) => matches(element))
      .sort((a, b) => a.specificity - b.specificity || a.order - b.order)
      .flatMap(({ declarations }) => declarations);
  }

  #addAll(nodes: List<CssNode>, text: string): void {
    for (const node of nodes) {
      if (node.type === 'Atrule') this.#addAtRule(node, text);
      if (node.type !== 'Rule' || node.prelude.type !== 'SelectorList') continue;
      const declarations = declarationsIn(node.block.children);
      if (declarations.length < node.block.children.size) {
        this.omissions.add('features', 'nested style rules');
      }
      for (const selector of node.prelude.children) {
        if (selector.type === 'Selector') this.#addRule(selector, declarations, text);
      }
    }
  }

  #addRule(selector: Selector, declarations: Declaration[], text: string): void {
    const source = text.slice(selector.loc?.start.offset, selector.loc?.end.offset);
    let matches: Rule['matches'];
    try {
      matches = compile<Node, Element>(source, { adapter, xmlMode: true, relativeSelector: false });
    } catch {
      // Those it does not know are of pseudo-elements, and of states that a picture is never in.
      return;
    }
    const rules = this.#rules.get(keyOf(selector)) ?? [];
    rules.push({
      matches,
      declarations,
      specificity: specificityOf(selector),
      order: this.#count++,
    });
    this.#rules.set(keyOf(selector), rules);
  }

  #addAtRule({ name, prelude, block }: Atrule, text: string): void {
    const condition = prelude?.type === 'Raw' ? prelude.value.trim() : '';
    const kind = name.toLowerCase();
    if (kind === 'import')
      this.omissions.add('links', /[^"'()]+(?=["')])/.exec(condition.replace(/^url/i, ''))?.[0]);
    if (!block) return;
    if (kind === 'font-face') {
      const family = declarationsIn(block.children).find(
        ({ property }) => property === 'font-family',
      );
      this.omissions.add('fonts', family?.value.replace(/["']/g, ''));
    }
    const applies =
      kind === 'layer' ||
      (kind === 'supports' && !/^not\b/i.test(condition)) ||
      (kind === 'media' && mediaApplies(condition, this.width));
    if (applies) this.#addAll(block.children, text);
  }
}

/** Moves the style sheets into each element's `style`, where variables can be worked out. */
export function inlineStyleSheets(root: Element, width: number, omissions: Omissions): void {
  const elements = allElements(root);
  const styles = elements.filter(({ localName }) => localName === 'style');
  const sheets = new StyleSheets(width, omissions);
  for (const style of styles) {
    if (mediaApplies(style.getAttribute('media') ?? '', width)) sheets.add(style.textContent ?? '');
  }
  const styled = elements.map((element) => [element, sheets.declarationsFor(element)] as const);
  for (const [element, fromSheets] of styled) {
    if (fromSheets.length === 0) continue;
    const all = [...fromSheets, ...styleOf(element)];
    all.sort((a, b) => Number(a.important) - Number(b.important));
    setStyle(element, all);
  }
  styles.forEach(remove);
}
