import CropIcon from '@lucide/svelte/icons/crop';
import type { Crop } from '@shared/editing/cropping';
import { contains, sameRect, translate } from '@shared/base/geometry/rect';
import { arrowOf } from '../../../platform/keys';
import type { Tool, ToolPointer } from '../tool';
import { drawBox, drawLevel, moveBox } from './crop-drags';
import { cropSession } from './crop-session.svelte';
import CropOptions from './CropOptions.svelte';
import CropOverlay from './CropOverlay.svelte';

/** A box that is the whole canvas has nowhere to go, so a drag in it draws another. */
function dragFor({ box, canvas }: Crop, { position, event }: ToolPointer): typeof moveBox {
  if (cropSession.levelling || event.ctrlKey || event.metaKey) return drawLevel;
  const pixel = { x: Math.floor(position.x), y: Math.floor(position.y), width: 1, height: 1 };
  return contains(box, pixel) && !sameRect(box, canvas) ? moveBox : drawBox;
}

export const cropTool: Tool = {
  command: 'tool.crop',
  icon: CropIcon,
  options: CropOptions,
  overlay: CropOverlay,

  cursor(open, pointer) {
    if (cropSession.showsResult(open)) return 'pointer';
    const crop = cropSession.current(open);
    return crop && pointer && dragFor(crop, pointer) === moveBox ? 'move' : 'crosshair';
  },

  hint(open) {
    if (cropSession.showsResult(open)) return 'Click the picture to change the crop.';
    return cropSession.levelling ? 'Drag along the horizon.' : 'Drag a frame. Enter crops.';
  },

  chosen: () => cropSession.reopen(),

  press(open, start) {
    // The picture is about to move from under the pointer.
    if (cropSession.showsResult(open)) return void cropSession.reopen();
    const crop = cropSession.current(open);
    return crop && dragFor(crop, start)(open, crop, start);
  },

  key(open, event) {
    const [arrow, box] = [arrowOf(event), cropSession.current(open)?.box];
    if (arrow && box) cropSession.changeBox(open, box, translate(box, arrow.x, arrow.y));
    return arrow !== undefined || cropSession.finishOn(open, event);
  },
};
