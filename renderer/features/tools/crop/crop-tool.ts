import CropIcon from '@lucide/svelte/icons/crop';
import type { Crop } from '@shared/editing/cropping';
import { contains, sameRect, translate } from '@shared/base/geometry/rect';
import { arrowOf } from '../../../platform/keys';
import type { Tool, ToolPointer } from '../tool';
import { drawFrame, drawLevel, moveFrame } from './crop-drags';
import { cropSession } from './crop-session.svelte';
import CropOptions from './CropOptions.svelte';
import CropOverlay from './CropOverlay.svelte';

/** A frame that is the whole canvas has nowhere to go, so a drag in it draws another. */
function dragFor({ frame, canvas }: Crop, { position, event }: ToolPointer): typeof moveFrame {
  if (cropSession.levelling || event.ctrlKey || event.metaKey) return drawLevel;
  const pixel = { x: Math.floor(position.x), y: Math.floor(position.y), width: 1, height: 1 };
  return contains(frame, pixel) && !sameRect(frame, canvas) ? moveFrame : drawFrame;
}

export const cropTool: Tool = {
  command: 'tool.crop',
  icon: CropIcon,
  options: CropOptions,
  overlay: CropOverlay,

  cursor(open, pointer) {
    const crop = cropSession.current(open);
    return crop && pointer && dragFor(crop, pointer) === moveFrame ? 'move' : 'crosshair';
  },

  hint: () => (cropSession.levelling ? 'Drag along the horizon.' : 'Drag a frame. Enter crops.'),

  press(open, start) {
    const crop = cropSession.current(open);
    return crop && dragFor(crop, start)(open, crop, start);
  },

  key(open, event) {
    const [arrow, frame] = [arrowOf(event), cropSession.current(open)?.frame];
    if (arrow && frame) cropSession.reframe(open, frame, translate(frame, arrow.x, arrow.y));
    return arrow !== undefined || cropSession.finishOn(open, event);
  },
};
