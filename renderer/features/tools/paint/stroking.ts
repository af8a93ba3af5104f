import type { Rgba } from '@shared/pixels/color/css-color';
import { addStroke, colorOn, surfaceOf, type Surface } from '@shared/editing/paint/surface';
import type { Ink, Stroke } from '@shared/document/marks/paint';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { colors } from '../color/colors.svelte';
import { afterWaiting, explain } from '../../../editor/in-turn';

/** What the tools would paint on now. If there is nothing, the user is told why. */
export function currentSurface(open: OpenDocument): Surface | undefined {
  try {
    return open.plan && surfaceOf(open.document, open.plan, open.layer, open.editingMask);
  } catch (error) {
    explain(error);
    return undefined;
  }
}

export function inkColor(open: OpenDocument, surface: Surface, color = colors.foreground): Rgba {
  return colorOn(surface, open.document, color);
}

export function foregroundInk(open: OpenDocument, surface: Surface): Ink {
  return { kind: 'color', color: inkColor(open, surface) };
}

export function previewStroke(
  open: OpenDocument,
  label: string,
  surface: Surface,
  stroke: Stroke,
): void {
  open.preview(label, (document) => addStroke(document, surface, stroke, true));
  open.changedLocally = stroke.path !== undefined;
}

/** For work that already has its turn. */
export function recordStroke(
  open: OpenDocument,
  label: string,
  surface: Surface,
  stroke: Stroke,
): void {
  open.edit(label, (document) => addStroke(document, surface, stroke));
  open.changedLocally = stroke.path !== undefined;
}

export function finishStroke(
  open: OpenDocument,
  label: string,
  surface: Surface,
  stroke: Stroke,
): void {
  afterWaiting(open, () => recordStroke(open, label, surface, stroke));
}

/** Digits set an opacity in tenths, with 0 for all of it. */
export function opacityOfKey({ key, altKey }: KeyboardEvent): number | undefined {
  return /^\d$/.test(key) && !altKey ? Number(key) * 10 || 100 : undefined;
}

export function onMaskHint(open: OpenDocument, hint: string): string {
  return open.editingMask ? 'On the mask: black hides, white shows.' : hint;
}
