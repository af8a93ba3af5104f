import { SRGB } from '@shared/pixels/color/color-space';
import type { Ink } from '@shared/document/marks/paint';
import { addStroke, createStroke, eraserOn, surfaceOf } from '@shared/editing/paint/surface';
import { planDocument } from '@shared/planning/layers/plan-document';
import { levelFor } from '@shared/view/camera';
import { forDisplay } from '@shared/view/display';
import type { OpenDocument } from '../../../editor/open-document.svelte';

const BLACK_INK: Ink = { kind: 'color', color: [0, 0, 0, 1] };

/**
 * Draws a dab that nobody sees. Its shaders take a second to compile on a software adapter, which
 * then passes while the pointer is on its way to the picture.
 */
export async function warmUp(open: OpenDocument, erasing: boolean): Promise<void> {
  const { document, plan, planner, layer, moment } = open;
  if (!plan || !planner) return;
  const surface = surfaceOf(document, plan, layer, open.editingMask);
  const path = { hardness: 1, points: [[plan.x, plan.y, 1, 1] as const] };
  const stroke = createStroke(surface, {
    ink: erasing ? eraserOn(surface) : BLACK_INK,
    opacity: 1,
    path,
  });
  if (!stroke) return;
  const level = levelFor(open.view.camera.zoom);
  const options = { moment, focus: open.step?.id ?? layer.id };
  const dabbed = await planDocument(planner, addStroke(document, surface, stroke), options);
  const rect = { x: 0, y: 0, width: 1, height: 1 };
  await planner.engine.prepare(forDisplay(dabbed.at(level), SRGB), { rect });
}
