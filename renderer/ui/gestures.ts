import type { Gesture } from './types';

/** For a control that edits a part of a value: reports its gestures as changes to the whole. */
export function reportingAs<Part, Whole>(
  whole: Gesture<Whole>,
  change: (part: Part) => Whole,
): Gesture<Part> {
  return {
    onchange: (part) => whole.onchange(change(part)),
    onpreview: (part) => whole.onpreview?.(change(part)),
    oncancel: () => whole.oncancel?.(),
  };
}
