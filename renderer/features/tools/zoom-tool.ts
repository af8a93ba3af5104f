import ZoomIn from '@lucide/svelte/icons/zoom-in';
import type { Tool } from './tool';

const DISTANCE_TO_DOUBLE = 120;
const CLICK_DISTANCE = 4;

export const zoomTool: Tool = {
  command: 'tool.zoom',
  icon: ZoomIn,
  cursor: (_open, pointer) => (pointer?.event.altKey ? 'zoom-out' : 'zoom-in'),
  hint: () => 'Click to zoom in, Alt-click to zoom out, or drag sideways.',

  press({ view }, start) {
    const { zoom } = view.camera;
    let dragged = false;
    return {
      move({ screen }) {
        const distance = screen.x - start.screen.x;
        dragged ||= Math.abs(distance) >= CLICK_DISTANCE;
        if (dragged) view.zoomTo(zoom * 2 ** (distance / DISTANCE_TO_DOUBLE), start.screen);
      },
      end({ event }) {
        if (!dragged) view.zoomStep(event.altKey ? 'out' : 'in', start.screen);
      },
      cancel: () => view.zoomTo(zoom, start.screen),
    };
  },
};
