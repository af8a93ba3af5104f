import type { CssNode, FunctionNode } from 'css-tree';
import parse from 'css-tree/parser';
import walk from 'css-tree/walker';
import { hexColor, parseCssColor } from '@shared/pixels/color/css-color';
import { pixelsOf } from './lengths';

/** The value of a CSS variable, if it has one. */
export type Variables = (name: string) => string | undefined;

const NEWER_CSS = /\b(var|calc|light-dark|(ok)?l(ab|ch)|color)\(|\d(q|rem)\b/i;
const NEWER_COLORS = /^((ok)?l(ab|ch)|color)$/;
/** Variables that repeat one another can double in length at each step. */
const MAX_VALUE_LENGTH = 2 ** 16;
const MAX_NESTING = 32;

export function needsSimplifying(value: string): boolean {
  return value.length <= MAX_VALUE_LENGTH && NEWER_CSS.test(value);
}

/** Replaces the outermost parts for which `change` has a text. Null from it spoils the whole. */
function rewrite(
  value: string,
  change: (
    node: CssNode,
    textOf: (first?: CssNode, last?: CssNode) => string,
  ) => string | null | undefined,
): string | undefined {
  let tree: CssNode;
  try {
    tree = parse(value, { context: 'value', positions: true });
  } catch {
    return value;
  }
  const textOf = (first?: CssNode, last = first): string =>
    value.slice(first?.loc?.start.offset ?? 0, last?.loc?.end.offset ?? 0);
  let [result, done, spoilt] = ['', 0, false];
  walk(tree, (node) => {
    const text = change(node, textOf);
    if (text === undefined || !node.loc) return undefined;
    result += value.slice(done, node.loc.start.offset) + text;
    done = node.loc.end.offset;
    spoilt = text === null || result.length > MAX_VALUE_LENGTH;
    return spoilt ? walk.break : walk.skip;
  });
  return spoilt ? undefined : result + value.slice(done);
}

function isCall(node: CssNode, name: string): node is FunctionNode {
  return node.type === 'Function' && node.name.toLowerCase() === name;
}

/** Undefined if it uses a variable that has neither a value nor a fallback. */
export function withVariables(
  value: string,
  variables: Variables,
  nesting = 0,
): string | undefined {
  if (!/var\(/i.test(value)) return value;
  if (nesting > MAX_NESTING) return undefined;
  return rewrite(value, (node, textOf) => {
    if (!isCall(node, 'var')) return undefined;
    const [name, , fallback] = node.children.toArray();
    const otherwise = (): string | undefined =>
      fallback && withVariables(textOf(fallback).trim(), variables, nesting + 1);
    return variables(textOf(name)) ?? otherwise() ?? null;
  });
}

/** Sums and products of numbers and absolute lengths, in pixels. Anything else gives NaN. */
function calculate(nodes: readonly CssNode[]): number {
  const terms = [1];
  let operator = '*';
  for (const node of nodes) {
    if (node.type === 'Operator') {
      operator = node.value.trim();
      if (operator === '+' || operator === '-') terms.push(operator === '-' ? -1 : 1);
      continue;
    }
    const operand = operandOf(node);
    terms.push((terms.pop() ?? 1) * (operator === '/' ? 1 / operand : operand));
  }
  return terms.reduce((sum, term) => sum + term);
}

function operandOf(node: CssNode): number {
  if (node.type === 'Number') return Number(node.value);
  if (node.type === 'Dimension') return pixelsOf(node.value + node.unit, { fontSize: NaN }) ?? NaN;
  if (node.type === 'Parentheses' || isCall(node, 'calc'))
    return calculate(node.children.toArray());
  return NaN;
}

/** Puts newer colours, units and sums in terms that librsvg knows. */
export function simplified(value: string): string {
  const plain = rewrite(value, (node, textOf) => {
    if (node.type === 'Dimension') {
      return /^(q|rem)$/i.test(node.unit) ? `${pixelsOf(textOf(node))}px` : undefined;
    }
    if (node.type !== 'Function') return undefined;
    const name = node.name.toLowerCase();
    if (name === 'light-dark') return simplified(textOf(node.children.toArray()[0]));
    if (name === 'calc') {
      const result = operandOf(node);
      if (!Number.isFinite(result)) return undefined;
      return /\d[a-z]/i.test(textOf(node)) ? `${result}px` : `${result}`;
    }
    const color = NEWER_COLORS.test(name) ? parseCssColor(textOf(node)) : undefined;
    return color && hexColor(color);
  });
  return plain ?? value;
}
