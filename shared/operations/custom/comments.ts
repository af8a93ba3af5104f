/** Every line break that WGSL knows. */
const LINE_BREAK = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
/** Web pages and word processors put these in pasted code, and WGSL refuses them. */
const WIDE_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000\ufeff]/g;

export interface LineComment {
  readonly line: number;
  /** What follows the slashes. */
  readonly text: string;
}

interface SeparatedText {
  /** With spaces where the comments were, so that everything keeps its line and column. */
  readonly code: string;
  readonly comments: readonly LineComment[];
}

/** Block comments nest. One that never ends is left in, for the compiler to report. */
function endOfBlockComment(text: string, start: number): number | undefined {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return undefined;
}

export function separateComments(given: string): SeparatedText {
  const text = given.replace(LINE_BREAK, '\n').replace(WIDE_SPACE, ' ');
  const comments: LineComment[] = [];
  const starts = /\/\/[^\n]*|\/\*|\n/g;
  let code = '';
  let line = 1;
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const end = start[0] === '/*' ? endOfBlockComment(text, start.index) : starts.lastIndex;
    if (end === undefined) break;
    const skipped = text.slice(start.index, end);
    if (start[0].startsWith('//')) comments.push({ line, text: skipped.replace(/^\/+/, '') });
    code += text.slice(code.length, start.index) + skipped.replace(/[^\n]/g, ' ');
    line += skipped.split('\n').length - 1;
    starts.lastIndex = end;
  }
  return { code: code + text.slice(code.length), comments };
}
