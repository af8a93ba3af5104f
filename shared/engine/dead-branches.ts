// Drivers write out every call before they look at constants. Calls in branches that never run then
// multiply from function to function, and llvmpipe can take minutes and gigabytes over one shader.

import { tokenise, type Token } from './wgsl-names';

/** Undefined where it is not known until the shader runs. */
type Truth = boolean | undefined;
type Constants = ReadonlyMap<string, string>;

const COMPARISONS: Readonly<Record<string, (a: number, b: number) => boolean>> = {
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

/** Those that are plain booleans or whole numbers, and whose names nothing else takes. */
function constantsIn(tokens: readonly Token[]): Constants {
  const constants = new Map<string, string>();
  const taken = new Set<string>();
  const text = (index: number): string => tokens[index]?.text ?? '';
  tokens.forEach(({ text: name }, index) => {
    const declared = ['const', 'let', 'var'].includes(text(index - 1)) || text(index + 1) === ':';
    const local = text(index - 2) === 'function' && text(index - 1) === '>';
    if (!declared && !local) return;
    const plain = text(index - 1) === 'const' && text(index + 3) === ';' && !taken.has(name);
    if (plain) constants.set(name, text(index + 2));
    else constants.delete(name);
    taken.add(name);
  });
  return constants;
}

function truthOf(condition: string, constants: Constants): Truth {
  if (condition.includes('(')) return undefined;
  for (const [operator, decisive] of [
    ['||', true],
    ['&&', false],
  ] as const) {
    if (!condition.includes(operator)) continue;
    const parts = condition.split(operator).map((part) => truthOf(part, constants));
    if (parts.includes(decisive)) return decisive;
    return parts.includes(undefined) ? undefined : !decisive;
  }
  const plain = condition.replace(/\w+/g, (word) => constants.get(word) ?? word);
  const [, not, flag] = /^(!?)(true|false)$/.exec(plain) ?? [];
  if (flag) return (flag === 'true') === !not;
  const [, left, operator = '', right] = /^(\d+)([=!<>]+)(\d+)$/.exec(plain) ?? [];
  return COMPARISONS[operator]?.(Number(left), Number(right));
}

/** Empties the branches that constants rule out. Lines keep their numbers. */
export function withoutDeadBranches(code: string): string {
  const tokens = tokenise(code);
  const constants = constantsIn(tokens);
  const texts = tokens.map(({ text }) => text);
  const closing = new Map<number, number>();
  const open: number[] = [];
  texts.forEach((text, index) => {
    if (text === '{') open.push(index);
    if (text === '}') closing.set(open.pop() ?? -1, index);
  });

  /** The opening braces of the blocks that never run. */
  const dead = new Set<number>();
  const followChain = (start: number): void => {
    for (let at = start, decided = false; ;) {
      const block = texts.indexOf('{', at);
      const condition = texts.slice(at + 1, block).join('');
      const truth: Truth = texts[at] === 'if' ? truthOf(condition, constants) : true;
      if (decided || truth === false) dead.add(block);
      decided ||= truth === true;
      const end = closing.get(block);
      if (end === undefined || texts[end + 1] !== 'else') return;
      at = end + 2;
    }
  };

  let [result, copied, returned] = ['', 0, ''];
  for (let index = 0; index < texts.length; index++) {
    if (texts[index] === 'fn') {
      const signature = texts.slice(index, texts.indexOf('{', index)).join('');
      returned = /\)->(.+)$/.exec(signature)?.[1]?.concat('()') ?? '';
    }
    if (texts[index] === 'if' && !['else', 'break'].includes(texts[index - 1] ?? '')) {
      followChain(index);
    }
    const end = closing.get(index);
    if (end === undefined || !dead.has(index)) continue;
    // The compiler must still see each loop end, and each function return.
    const body = ` ${texts.slice(index, end).join(' ')} `;
    if (body.includes(' break ; ')) continue;
    const [from, to] = [(tokens[index]?.start ?? 0) + 1, tokens[end]?.start ?? 0];
    const lines = code.slice(from, to).replace(/[^\n]/g, '');
    result +=
      code.slice(copied, from) + (body.includes(' return ') ? `return ${returned};` : '') + lines;
    [copied, index] = [to, end];
  }
  return result + code.slice(copied);
}
