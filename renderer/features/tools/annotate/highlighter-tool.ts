import Highlighter from '@lucide/svelte/icons/highlighter';
import { wholePoint, type Point } from '@shared/base/geometry/rect';
import { unusedName } from '@shared/base/strings/unused-name';
import { layerDefaults } from '@shared/document/create';
import type { HighlightLayer } from '@shared/document/kinds/highlight';
import { allLayers } from '@shared/document/layer-tree';
import { MAX_HIGHLIGHT_POINTS } from '@shared/imaging/annotations/highlight';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { alongEighths } from '../overlay/handles';
import { pointersOf } from '../pointers';
import type { Tool } from '../tool';
import HighlighterOptions from './HighlighterOptions.svelte';
import { markingTool } from './marking';
import { highlightStyle } from './styles';

const ORIGIN = { x: 0, y: 0 };
/** Between points, as a share of the width. Closer ones would only record a shaking hand. */
const SPACING = 1 / 3;

function newHighlight(open: OpenDocument, start: Point, end: Point = ORIGIN): HighlightLayer {
  const { color, width } = highlightStyle.shown(open);
  const name = unusedName('Highlight', allLayers(open.document.layers));
  return {
    ...layerDefaults(name, wholePoint(start)),
    // Ink only takes light away, so dark text stays as dark as it was.
    ...{ kind: 'highlight', blend: 'multiply', color, width },
    points: [ORIGIN, wholePoint(end)],
  };
}

export const highlighterTool: Tool = {
  command: 'tool.highlighter',
  icon: Highlighter,
  options: HighlighterOptions,
  hint: () => 'Drag over the text. Shift keeps it straight.',
  ...markingTool({
    kind: 'highlight',
    action: 'Add Highlight',
    inMiddle: (open, { x, y }, { width }) =>
      newHighlight(open, { x: x - width / 6, y }, { x: width / 3, y: 0 }),
    begin(open, start) {
      const layer = newHighlight(open, start.position);
      const own = ({ x, y }: Point): Point => ({ x: x - layer.offset.x, y: y - layer.offset.y });
      let [track, spacing] = [[ORIGIN], layer.width * SPACING];
      return (pointer) => {
        const tip = own(pointer.position);
        if (pointer.event.shiftKey)
          return { ...layer, points: [ORIGIN, wholePoint(alongEighths(ORIGIN, tip))] };
        for (const point of pointersOf(open, pointer).map(({ position }) => own(position))) {
          const last = track.at(-1) ?? ORIGIN;
          if (Math.hypot(point.x - last.x, point.y - last.y) >= spacing) track.push(point);
          if (track.length === MAX_HIGHLIGHT_POINTS)
            [track, spacing] = [track.filter((_, index) => index % 2 === 0), spacing * 2];
        }
        return { ...layer, points: [...track, tip] };
      };
    },
  }),
};
