import { SHAPES, type ShapeStyle } from '@shared/imaging/shapes/shape';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { LayerStyle } from '../options/layer-style.svelte';

/** A new stroke is this share of the canvas's longer side. */
const STROKE_SHARE = 1 / 250;

export const shapeStyle = new LayerStyle<ShapeStyle>(
  'Change Shape',
  ({ plan }) => ({
    shape: 'rectangle',
    fill: 'transparent',
    stroke: '#e5322d',
    strokeWidth: Math.max(
      3,
      Math.round(Math.max(plan?.width ?? 0, plan?.height ?? 0) * STROKE_SHARE),
    ),
    radius: 0,
  }),
  // With another shape chosen, the options are for the one about to be drawn.
  (open) => {
    const { layer } = open;
    return layer.kind === 'shape' && layer.shape === nextShape(open) ? layer : undefined;
  },
);

function nextShape(open: OpenDocument): ShapeStyle['shape'] {
  return shapeStyle.forNewLayer(open).shape;
}

export function cycleShape(open: OpenDocument): void {
  shapeStyle.choose({ shape: SHAPES[SHAPES.indexOf(nextShape(open)) + 1] ?? SHAPES[0] });
}
