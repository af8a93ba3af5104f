import Scaling from '@lucide/svelte/icons/scaling';
import type { Tool } from '../tool';
import { choosingDrag } from './choosing.svelte';
import { moveDrag, nudgeLayer } from './layer-drags';
import TransformOptions from './TransformOptions.svelte';
import TransformOverlay from './TransformOverlay.svelte';

export const transformTool: Tool = {
  command: 'tool.transform',
  icon: Scaling,
  options: TransformOptions,
  overlay: TransformOverlay,
  cursor: () => 'move',
  hint: ({ layer }) =>
    layer.kind === 'adjustment'
      ? 'An adjustment layer has no pixels to scale or turn.'
      : 'Squares scale, and the dot turns.',
  press: (open, start) => choosingDrag(open, start) ?? moveDrag(open, start),
  key: nudgeLayer,
};
