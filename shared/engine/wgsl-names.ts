const TOKEN = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|[\p{L}\p{N}_]+|\S/gu;
const DECLARES = new Set(['fn', 'const', 'struct', 'alias', 'var', 'override']);

export interface Token {
  readonly text: string;
  readonly start: number;
}

export function tokenise(code: string): Token[] {
  return [...code.matchAll(TOKEN)]
    .filter(([text]) => !text.startsWith('//') && !text.startsWith('/*'))
    .map((match) => ({ text: match[0], start: match.index }));
}

function moduleNames(tokens: readonly Token[]): Set<string> {
  const names = new Set<string>();
  let depth = 0;
  tokens.forEach(({ text }, index) => {
    if (text === '{') depth++;
    if (text === '}') depth--;
    if (depth > 0 || !DECLARES.has(text)) return;
    const hasAddressSpace = tokens[index + 1]?.text === '<';
    const before = hasAddressSpace
      ? tokens.findIndex((token, later) => later > index && token.text === '>')
      : index;
    const name = tokens[before + 1];
    if (name) names.add(name.text);
  });
  return names;
}

/**
 * Prefixes every name that `code` declares at module scope, so that several kernels can share
 * a shader. Lines keep their numbers.
 */
export function prefixNames(code: string, prefix: string): string {
  const tokens = tokenise(code);
  const names = moduleNames(tokens);
  let result = '';
  let copied = 0;
  let inStruct = false;
  tokens.forEach(({ text, start }, index) => {
    if (text === 'struct') inStruct = true;
    if (text === '}') inStruct = false;
    const before = tokens[index - 1]?.text;
    const isMember = before === '.' || (inStruct && tokens[index + 1]?.text === ':');
    if (!names.has(text) || isMember || before === '@') return;
    result += code.slice(copied, start) + prefix;
    copied = start;
  });
  return result + code.slice(copied);
}
