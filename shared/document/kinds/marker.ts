import { z } from 'zod';
import { clamp } from '../../base/geometry/rect';
import { markerBounds, planMarker, type Marker } from '../../imaging/annotations/marker';
import { MAX_MARKER_NUMBER } from '../../imaging/annotations/marker';
import { MAX_MARKER_SIZE, MIN_MARKER_SIZE } from '../../imaging/annotations/marker';
import type { LayerBase } from '../layer-base';
import { cssColorSchema } from '../value-schemas';
import type { ContentKind } from './kind';
import { text } from './text';

/** A number on a disc. */
export interface MarkerLayer extends LayerBase, Marker {
  readonly kind: 'marker';
}

const LETTERING = {
  font: 'sans-serif',
  bold: true,
  italic: false,
  align: 'left',
  outline: 0,
  outlineColor: 'black',
} as const;

export const marker: ContentKind<MarkerLayer> = {
  fields: {
    kind: z.literal('marker'),
    number: z.int().min(0).max(MAX_MARKER_NUMBER),
    size: z.int().min(MIN_MARKER_SIZE).max(MAX_MARKER_SIZE),
    color: cssColorSchema,
  },
  drawnAs: 'marker',
  assets: () => [],
  plan: (layer, context) =>
    planMarker(layer, context.encoding, (digits) =>
      text.plan({ ...layer, ...LETTERING, ...digits, kind: 'text' }, context),
    ),
  bounds: markerBounds,
  touches: ({ size }, { x, y }, reach) => Math.hypot(x, y) <= Math.max(size / 2, reach),
  resized(layer, { x, y }) {
    if (x !== y || x < 0) return undefined;
    return { ...layer, size: clamp(Math.round(layer.size * x), MIN_MARKER_SIZE, MAX_MARKER_SIZE) };
  },
  handles: () => ({ cornersOnly: true }),
};
