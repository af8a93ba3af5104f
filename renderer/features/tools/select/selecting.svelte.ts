import type { Point } from '@shared/base/geometry/rect';
import { translateMask } from '@shared/document/marks/mask';
import type { MaskShape } from '@shared/document/marks/parts';
import type { BoxShape } from '@shared/document/marks/parts/outlines';
import { selectShape, withSelection, type SelectionMode } from '@shared/document/selection';
import type { HintStroke } from '@shared/imaging/objects/hints';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { arrowOf } from '../../../platform/keys';
import { afterWaiting } from '../../../editor/in-turn';
import { SimilarSettings } from '../options/similar-settings.svelte';

/** A lasso that is not closed yet. */
interface OpenLasso {
  readonly mode: SelectionMode;
  readonly points: readonly Point[];
}

class Selecting {
  /** What a shape does when no key is held. */
  mode = $state<SelectionMode>('replace');
  marquee = $state.raw<BoxShape>();
  lasso = $state.raw<OpenLasso>();
  /** How the object tool is told where an object is, and what it is being told. */
  objectBy = $state<'box' | 'strokes'>('box');
  hint = $state.raw<HintStroke>();
  readonly wand = new SimilarSettings();
}

export const selecting = new Selecting();

export const MODE_HINT = 'Shift adds, Alt subtracts.';

/** Alt subtracts as in Photoshop, and Ctrl as in GIMP. */
export function modeOf({ shiftKey, altKey, ctrlKey }: PointerEvent): SelectionMode {
  if (altKey || ctrlKey) return shiftKey ? 'intersect' : 'subtract';
  return shiftKey ? 'add' : selecting.mode;
}

export function select(
  open: OpenDocument,
  label: string,
  shape: MaskShape,
  mode: SelectionMode,
): void {
  afterWaiting(open, () => {
    const { plan } = open;
    if (plan) open.edit(label, (document) => selectShape(document, shape, mode, plan));
  });
}

export function selectNone(open: OpenDocument): void {
  afterWaiting(open, () =>
    open.edit('Select None', (document) => ({ ...document, selection: undefined })),
  );
}

/** Arrow keys move the selection, and not what is in it. */
export function nudgeSelection(open: OpenDocument, event: KeyboardEvent): boolean {
  const arrow = arrowOf(event);
  const { plan } = open;
  const { selection } = open.document;
  if (!arrow || !selection || !plan) return false;
  const moved = translateMask(selection, arrow.x, arrow.y);
  open.edit('Move Selection', (document) => withSelection(document, moved, plan));
  return true;
}
