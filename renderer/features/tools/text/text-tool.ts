import Type from '@lucide/svelte/icons/type';
import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
import type { Tool } from '../tool';
import { nudgeLayer } from '../transform/layer-drags';
import { drawnLayerAt } from '../transform/picking';
import TextOptions from './TextOptions.svelte';
import TextOverlay from './TextOverlay.svelte';
import { typist } from './typing.svelte';

export const textTool: Tool = {
  command: 'tool.text',
  icon: Type,
  options: TextOptions,
  overlay: TextOverlay,
  cursor: () => 'text',
  hint: () => (typist.current ? 'Esc when done.' : 'Click to write.'),

  press: (open, { position }) => ({
    move: () => undefined,
    // On release, or the press would take the focus back from the box.
    end() {
      const clicked = drawnLayerAt(open, position);
      if (clicked?.kind === 'text') typist.edit(open, clicked);
      else if (typist.current?.layer) typist.finish();
      else typist.beginAt(open, position);
    },
  }),

  key(open, event) {
    const { layer, plan } = open;
    if (typist.current || !plan) return false;
    if (event.key !== 'Enter') return layer.kind === 'text' && nudgeLayer(open, event);
    if (layer.kind === 'text') typist.edit(open, layer);
    else typist.beginAt(open, pointIn(plan, CENTRE));
    return true;
  },
};
