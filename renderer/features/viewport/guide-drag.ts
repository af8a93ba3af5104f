import type { Guide } from '@shared/document/document';
import { withGuide } from '@shared/document/guides';
import { layout } from '../../editor/layout.svelte';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { followDeliberateDrag } from '../../ui/drag';
import { snapper } from '../tools/transform/snapper.svelte';

/** In screen pixels. */
export const RULER_WIDTH = 18;

/** Drags the guide at `index`, or else a new one. To drop it on its ruler or outside the view removes it. */
export function dragGuide(
  open: OpenDocument,
  start: PointerEvent & { currentTarget: Element },
  axis: Guide['axis'],
  index?: number,
): void {
  const view = start.currentTarget.closest('[role=application]')?.getBoundingClientRect();
  if (start.button !== 0 || !view) return;
  start.stopPropagation();
  start.currentTarget.setPointerCapture(start.pointerId);
  layout.guides = true;
  const place = index ?? open.document.guides?.length ?? 0;
  followDeliberateDrag(start, {
    move(event) {
      const screen = { x: event.clientX - view.left, y: event.clientY - view.top };
      const [near, far] = [
        layout.rulers ? RULER_WIDTH : 0,
        axis === 'x' ? view.width : view.height,
      ];
      const kept = screen[axis] >= near && screen[axis] < far;
      const at = snapper.guide(open, axis, open.view.toDocument(screen)[axis], event);
      const label = index === undefined ? 'New Guide' : kept ? 'Move Guide' : 'Remove Guide';
      open.preview(label, (document) =>
        withGuide(document, place, kept ? { axis, at } : undefined),
      );
    },
    end: () => open.commit(),
    cancel: () => open.cancel(),
  });
}
