import { wordEdge } from '@shared/imaging/lettering/boundaries';
import {
  caretBeside,
  caretOnNextLine,
  caretRect,
  lineOf,
  type Caret,
} from '@shared/imaging/lettering/caret';
import type { TextLayout } from '@shared/imaging/lettering/layout';
import type { Replacement, TextRange } from '@shared/imaging/lettering/runs';
import type { TextSelection } from './typing.svelte';

type Keys = Pick<KeyboardEvent, 'key' | 'shiftKey' | 'ctrlKey' | 'altKey' | 'metaKey'>;

/** Where a key takes the selection, by the lines as they are drawn. Undefined for any other key. */
export function selectionAfter(
  { key, shiftKey, ctrlKey, altKey, metaKey }: Keys,
  { anchor, caret, column }: TextSelection,
  text: string,
  layout: TextLayout,
): TextSelection | undefined {
  const to = (next: Caret): TextSelection => ({
    anchor: shiftKey ? anchor : next.index,
    caret: next,
  });
  const line = lineOf(layout, caret);
  const lineEdge = (onward: boolean): TextSelection =>
    to(onward ? { index: line.end, behind: true } : { index: line.start });
  const textEdge = (onward: boolean): TextSelection => to({ index: onward ? text.length : 0 });

  if (key === 'Home' || key === 'End')
    return (ctrlKey || metaKey ? textEdge : lineEdge)(key === 'End');
  if (key === 'PageUp' || key === 'PageDown') return textEdge(key === 'PageDown');
  if (key === 'ArrowUp' || key === 'ArrowDown') {
    if (metaKey) return textEdge(key === 'ArrowDown');
    const x = column ?? caretRect(layout, caret).x;
    return { ...to(caretOnNextLine(layout, caret, key === 'ArrowUp' ? -1 : 1, x)), column: x };
  }
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return undefined;
  const onward = (key === 'ArrowLeft') === line.rtl;
  if (metaKey) return lineEdge(onward);
  if (ctrlKey || altKey)
    return to({ index: wordEdge(text, caret.index, onward ? 1 : -1), behind: onward });
  if (!shiftKey && anchor !== caret.index)
    return to({ index: (onward ? Math.max : Math.min)(anchor, caret.index), behind: onward });
  return to(caretBeside(layout, caret, key === 'ArrowLeft' ? 'left' : 'right'));
}

/**
 * What a field has done to its text. Among equal letters, the selection before and the caret
 * afterwards tell which were replaced, so that the others keep their style.
 */
export function replacementOf(
  before: string,
  selected: TextRange,
  after: string,
  caret: number,
): Replacement {
  const mostAtEnd = Math.min(before.length - selected.end, after.length - caret);
  let kept = 0;
  while (kept < mostAtEnd && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  const mostAtStart = Math.min(selected.start, after.length - kept);
  let start = 0;
  while (start < mostAtStart && before[start] === after[start]) start++;
  return { start, end: before.length - kept, text: after.slice(start, after.length - kept) };
}
