import type { Ink } from '@shared/document/marks/paint';
import { createStroke, eraserOn, type Surface } from '@shared/editing/paint/surface';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { colors } from './color/colors.svelte';
import { afterWaiting, inTurn } from '../../editor/in-turn';
import { selectLayerSeen } from '../operations/seen-layer';
import { addOperation } from '../operations/stack-actions';
import { contentAwareFill } from '@shared/operations/compose/content-aware-fill';
import { brushOf, type BrushSettings } from './paint/settings.svelte';
import { currentSurface, foregroundInk, recordStroke } from './paint/stroking';
import { toolbox } from './toolbox.svelte';
import type { DocumentHandler, DocumentHandlers } from '../../editor/for-document';
import { hasSelection } from './select-commands';

/** Covers the selection, or with none the whole canvas. */
function cover(open: OpenDocument, label: string, inkOn: (surface: Surface) => Ink): void {
  const surface = currentSurface(open);
  const limit = open.document.selection;
  const stroke = surface && createStroke(surface, { ink: inkOn(surface), opacity: 1, limit });
  if (stroke) recordStroke(open, label, surface, stroke);
}

/** Erases the selected part of the selected layer, or hides it if its mask is being edited. */
export function deleteSelected(open: OpenDocument, label: string): void {
  afterWaiting(open, () => open.document.selection && cover(open, label, eraserOn));
}

function deleteSeen(open: OpenDocument): void {
  inTurn(open, async () => {
    if (open.document.selection && (await selectLayerSeen(open)))
      cover(open, 'Delete Selected Pixels', eraserOn);
  });
}

function removeSelected(open: OpenDocument): void {
  inTurn(open, () => (open.document.selection ? addOperation(open, contentAwareFill) : undefined));
}

function forBrush(change: (brush: BrushSettings) => void): DocumentHandler {
  const current = (): BrushSettings | undefined => brushOf(toolbox.active.command);
  return {
    run() {
      const brush = current();
      if (brush) change(brush);
    },
    enabled: () => current() !== undefined,
  };
}

export const PAINT_COMMANDS: DocumentHandlers = {
  'edit.clear': { run: deleteSeen, enabled: hasSelection },
  'edit.remove': { run: removeSelected, enabled: hasSelection },
  'edit.fillForeground': {
    run: (open) =>
      afterWaiting(open, () => cover(open, 'Fill', (surface) => foregroundInk(open, surface))),
  },
  'brush.smaller': forBrush((brush) => brush.resize(-1)),
  'brush.larger': forBrush((brush) => brush.resize(1)),
  'brush.softer': forBrush((brush) => brush.harden(-1)),
  'brush.harder': forBrush((brush) => brush.harden(1)),
  'colors.swap': { run: () => colors.swap() },
  'colors.reset': { run: () => colors.reset() },
};
