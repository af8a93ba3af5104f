import { UserError } from '../../base/errors';

/** Lines and columns count from 1, in the user's own file. */
export interface KernelProblem {
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export class KernelError extends UserError {
  override readonly name: string = 'KernelError';

  constructor(
    fileName: string,
    readonly problems: readonly KernelProblem[],
  ) {
    super(
      'bad-kernel',
      problems
        .map(({ line, column, text }) => `${fileName}, line ${line}, column ${column}: ${text}`)
        .join('\n'),
    );
  }
}

export function problemAt(source: string, offset: number, text: string): KernelProblem {
  const lines = source.slice(0, offset).split('\n');
  return { line: lines.length, column: (lines.at(-1)?.length ?? 0) + 1, text };
}
