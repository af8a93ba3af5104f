import Hand from '@lucide/svelte/icons/hand';
import { arrowOf } from '../../platform/keys';
import type { Tool } from './tool';

const KEY_DISTANCE = 32;

export const handTool: Tool = {
  command: 'tool.hand',
  icon: Hand,
  cursor: () => 'grab',
  hint: () => 'Drag to pan. With any other tool, hold Space or use the middle button.',

  press({ view }, start) {
    let last = start.screen;
    return {
      cursor: 'grabbing',
      move({ screen }) {
        view.pan({ x: screen.x - last.x, y: screen.y - last.y });
        last = screen;
      },
    };
  },

  key({ view }, event) {
    const arrow = arrowOf(event);
    if (arrow) view.pan({ x: -arrow.x * KEY_DISTANCE, y: -arrow.y * KEY_DISTANCE });
    return arrow !== undefined;
  },
};
