import type { Lettering } from '@shared/imaging/lettering/lettering';
import { differenceOf, replaceText, spansOf } from '@shared/imaging/lettering/runs';
import type { Replacement, TextRange } from '@shared/imaging/lettering/runs';

/** The system's clipboard gets plain text, so the styles are remembered here. */
let copied: Lettering | undefined;

export function noteCopied(lettering: Lettering, { start, end }: TextRange): void {
  const around = [
    { start: 0, end: start, text: '' },
    { start: end, end: lettering.text.length, text: '' },
  ];
  if (end > start) copied = replaceText(lettering, around);
}

/** Pasted letters that stood out where they were copied still do. The others take the style of their new text. */
export function asCopied(into: Lettering, pasted: Replacement): Replacement[] {
  const from = copied;
  if (from?.text !== pasted.text || !from.runs) return [pasted];
  return spansOf(from).map(({ start, end, style }) => ({
    start: start === 0 ? pasted.start : pasted.end,
    end: pasted.end,
    text: from.text.slice(start, end),
    style: differenceOf(into, { ...differenceOf(from, style), align: undefined }),
  }));
}
