import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { StringStream } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

/** The first that matches wins. */
const TOKENS: readonly (readonly [RegExp, string | null])[] = [
  [/^\/\/\s*@(?:name|summary|param|reach)\b(?:(?!\/\/).)*/, 'meta'],
  [/^\/\/.*/, 'comment'],
  [
    /^(?:alias|break|case|const|const_assert|continue|continuing|default|else|fn|for|if|let|loop|return|struct|switch|var|while)\b/,
    'keyword',
  ],
  [/^(?:[fiu]32|bool|array|ptr|vec[234][fiu]?|mat[234]x[234]f?)\b/, 'typeName'],
  [/^(?:true\b|false\b|0x[\da-f]+[iu]?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?[fiu]?)/i, 'number'],
  [/^(?:params\b|\w+(?=\())/, 'variableName.function'],
  [/^\w+/, null],
];

interface State {
  /** How many block comments are open. They nest. */
  depth: number;
}

function token(stream: StringStream, state: State): string | null {
  if (stream.match('/*')) state.depth++;
  else if (state.depth === 0) {
    const found = TOKENS.find(([pattern]) => stream.match(pattern));
    if (!found) stream.next();
    return found?.[1] ?? null;
  } else if (stream.match('*/')) state.depth--;
  else stream.next();
  return 'comment';
}

const language = StreamLanguage.define<State>({
  name: 'wgsl',
  startState: () => ({ depth: 0 }),
  token,
  languageData: { commentTokens: { line: '//' } },
});

const colors = HighlightStyle.define([
  { tag: tags.comment, color: 'var(--text-muted)', fontStyle: 'italic' },
  { tag: tags.meta, color: 'var(--success)' },
  { tag: tags.keyword, color: 'light-dark(#8a2fc2, #d7a3ff)' },
  { tag: tags.typeName, color: 'light-dark(#0b7285, #6fd3e3)' },
  { tag: tags.number, color: 'var(--warning)' },
  { tag: tags.function(tags.variableName), color: 'var(--accent-text)' },
]);

export const wgsl: Extension = [language, syntaxHighlighting(colors)];
