import { distance } from 'fastest-levenshtein';
import { UserError } from '../../base/errors';
import { MAX_SIDE } from '../../pixels/pixels';
import type { LoadedFile } from '../declaring/parameters';
import { decodeText } from '../../base/strings/decode-text';
import { separateComments, type LineComment } from './comments';
import { KernelError, problemAt, type KernelProblem } from './kernel-error';
import { parseKernelParameter, type KernelParameter } from './kernel-parameter';

export const MAX_KERNEL_BYTES = 256 * 1024;
const MAX_PARAMETERS = 64;
const DIRECTIVES = ['name', 'summary', 'param', 'reach'];

/** What would reach past the kernel's own pixel, or clash with the shader that it becomes part of. */
const FORBIDDEN: readonly (readonly [RegExp, string])[] = [
  [
    /@\s*(?:group|binding)\b|\bvar\s*<\s*(?:storage|uniform|workgroup)\b/,
    'a kernel has no bindings or shared memory. Use source(), second() and @param.',
  ],
  [
    /@\s*(?:compute|vertex|fragment)\b/,
    'a kernel has no entry point. Define fn pixel(at: vec2i) -> vec4f.',
  ],
  [/(?<!\.)\boverride\b/, 'a kernel cannot use override. Use const, or @param.'],
  [/^\s*(?:enable|requires|diagnostic)\b/, 'a kernel cannot use enable, requires or diagnostic.'],
  [/\b(?:let|var|const)\s+params\b|\bparams\s*:/, 'the name "params" is taken.'],
];

export interface DeclaredParameter {
  readonly name: string;
  readonly line: number;
  readonly parameter: KernelParameter;
}

/** A .wgsl file that a user wrote, read but not yet compiled. */
export interface UserKernel {
  readonly fileName: string;
  readonly title: string;
  readonly summary: string | undefined;
  readonly parameters: readonly DeclaredParameter[];
  /** How far from its own pixel it reads. `MAX_SIDE` is anywhere. */
  readonly reach: number;
  readonly readsSecond: boolean;
  /** Without comments, but with the file's lines and columns. */
  readonly code: string;
}

interface Header {
  title?: string;
  summary?: string;
  reach?: number;
  readonly parameters: DeclaredParameter[];
}

function readReach(text: string): number {
  const value = text.replace(/\s*\/\/.*/, '').toLowerCase();
  if (value === 'all') return MAX_SIDE;
  if (/^\d+(\.\d+)?$/.test(value)) return Math.min(Math.ceil(Number(value)), MAX_SIDE);
  throw new UserError('bad-kernel', `@reach must be a number of pixels, or all, not "${text}".`);
}

function readDirective(header: Header, { line, text }: LineComment): void {
  const [, word = '', rest = ''] = /^@(\w+):?\s*(.*)$/.exec(text.trim()) ?? [];
  const directive = word.toLowerCase();
  if (directive === 'name') header.title = rest;
  else if (directive === 'summary') header.summary = rest;
  else if (directive === 'reach') {
    if (header.reach !== undefined) throw new UserError('bad-kernel', '@reach is given twice.');
    header.reach = readReach(rest);
  } else if (directive === 'param') {
    const [name, parameter] = parseKernelParameter(rest);
    if (header.parameters.some((other) => other.name === name)) {
      throw new UserError('bad-kernel', `the parameter "${name}" is declared twice.`);
    }
    if (header.parameters.push({ name, line, parameter }) > MAX_PARAMETERS) {
      throw new UserError('bad-kernel', `a kernel can have ${MAX_PARAMETERS} parameters at most.`);
    }
  } else {
    // Other words, such as @author, are only comments.
    const meant = DIRECTIVES.find(
      (known) => distance(known, directive) <= (known === 'name' ? 1 : 2),
    );
    if (meant) throw new UserError('bad-kernel', `there is no @${word}. Did you mean @${meant}?`);
  }
}

function forbiddenIn(code: string): KernelProblem[] {
  return FORBIDDEN.flatMap(([pattern, text]) => {
    const match = pattern.exec(code);
    return match ? [problemAt(code, match.index + match[0].search(/\S/), text)] : [];
  });
}

/** Throws a `KernelError` that lists what is wrong. */
export function parseKernel(text: string, fileName: string): UserKernel {
  const { code, comments } = separateComments(text);
  const header: Header = { parameters: [] };
  const problems = forbiddenIn(code);
  for (const comment of comments) {
    try {
      readDirective(header, comment);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      problems.push({ line: comment.line, column: 1, text: error.message });
    }
  }
  if (problems.length > 0) {
    throw new KernelError(
      fileName,
      problems.sort((a, b) => a.line - b.line),
    );
  }
  return {
    fileName,
    title: header.title?.slice(0, 100) || fileName.replace(/^.*[\\/]|\.wgsl$/gi, ''),
    summary: header.summary,
    parameters: header.parameters,
    reach: header.reach ?? 0,
    readsSecond: /\bsecond\s*\(/.test(code),
    code,
  };
}

export function parseKernelFile({ name, bytes }: Omit<LoadedFile, 'id'>): UserKernel {
  if (bytes.length > MAX_KERNEL_BYTES) {
    throw new UserError(
      'bad-kernel',
      `${name} is too large for a kernel, which may have 256 KiB of text.`,
    );
  }
  const text = decodeText(bytes);
  if (text.includes('\0'))
    throw new UserError('bad-kernel', `${name} is not a text file, so it is not a kernel.`);
  return parseKernel(text, name);
}
