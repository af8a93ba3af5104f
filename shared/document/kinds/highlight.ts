import { z } from 'zod';
import { clamp } from '../../base/geometry/rect';
import { MAX_HIGHLIGHT_POINTS, MAX_HIGHLIGHT_WIDTH } from '../../imaging/annotations/highlight';
import { highlightBounds, planHighlight } from '../../imaging/annotations/highlight';
import { touchesHighlight, type Highlight } from '../../imaging/annotations/highlight';
import type { LayerBase } from '../layer-base';
import { positionSchema } from '../marks/coordinates';
import { cssColorSchema } from '../value-schemas';
import type { ContentKind } from './kind';

/** One stroke of a highlighter. It is its blend mode that leaves the text under it dark. */
export interface HighlightLayer extends LayerBase, Highlight {
  readonly kind: 'highlight';
}

export const highlight: ContentKind<HighlightLayer> = {
  fields: {
    kind: z.literal('highlight'),
    points: z.array(positionSchema).min(2).max(MAX_HIGHLIGHT_POINTS),
    width: z.number().min(1).max(MAX_HIGHLIGHT_WIDTH),
    color: cssColorSchema,
  },
  drawnAs: 'highlight',
  assets: () => [],
  plan: (layer, { encoding }) => planHighlight(layer, encoding),
  bounds: highlightBounds,
  touches: touchesHighlight,
  resized(layer, factor) {
    const { width, height } = highlightBounds(layer);
    const thickening = Math.abs(width >= height ? factor.y : factor.x);
    return {
      ...layer,
      points: layer.points.map(({ x, y }) => ({ x: x * factor.x + 0, y: y * factor.y + 0 })),
      width: clamp(Math.round(layer.width * thickening), 1, MAX_HIGHLIGHT_WIDTH),
    };
  },
  handles: () => ({ stretchesFreely: true }),
};
