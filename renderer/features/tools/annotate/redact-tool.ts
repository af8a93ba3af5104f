import { IDENTITY, transformedBounds } from '@shared/base/geometry/affine';
import { cornersOf } from '@shared/base/geometry/projection';
import { enclose, grow, rectOf, type Rect } from '@shared/base/geometry/rect';
import { unusedName } from '@shared/base/strings/unused-name';
import { layerDefaults } from '@shared/document/create';
import type { RedactionLayer } from '@shared/document/kinds/redaction';
import { allLayers } from '@shared/document/layer-tree';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import type { Tool } from '../tool';
import { markingTool } from './marking';
import RedactIcon from './RedactIcon.svelte';
import RedactOptions from './RedactOptions.svelte';
import { redactionStyle } from './styles';

/** Gives a new layer for a box, which it rounds outwards to whole pixels. */
function newRedaction(open: OpenDocument): (box: Rect) => RedactionLayer {
  const base = layerDefaults(unusedName('Redaction', allLayers(open.document.layers)));
  const { color } = redactionStyle.shown(open);
  return (box) => {
    const whole = transformedBounds(IDENTITY, box);
    const offset = { x: whole.x + 0, y: whole.y + 0 };
    return { ...base, kind: 'redaction', offset, color, corners: cornersOf(rectOf(whole)) };
  };
}

export const redactTool: Tool = {
  command: 'tool.redact',
  icon: RedactIcon,
  options: RedactOptions,
  hint: () =>
    'Drag over what is secret. No exported file has it, but a Lozenge project and the original do.',
  ...markingTool({
    kind: 'redaction',
    action: 'Redact',
    inMiddle: (open, middle, { width, height }) =>
      newRedaction(open)(grow({ ...middle, width: 0, height: 0 }, width / 6, height / 6)),
    begin(open, start) {
      const over = newRedaction(open);
      return (pointer) =>
        over(
          enclose([start, pointer].map(({ position }) => ({ ...position, width: 0, height: 0 }))),
        );
    },
  }),
};
