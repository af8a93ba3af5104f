import { PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { SHAPES, type ShapeStyle } from '@shared/imaging/shapes/shape';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { LayerStyle } from '../options/layer-style.svelte';

/** A new stroke is this share of the canvas's longer side. */
const STROKE_SHARE = 1 / 250;

export function startingStroke({ plan }: OpenDocument): Pick<ShapeStyle, 'stroke' | 'strokeWidth'> {
  const side = Math.max(plan?.width ?? 0, plan?.height ?? 0);
  return { stroke: '#e5322d', strokeWidth: Math.max(3, Math.round(side * STROKE_SHARE)) };
}

export const shapeStyle = new LayerStyle<ShapeStyle>(
  'Change Shape',
  (open) => ({
    shape: 'rectangle',
    fill: 'transparent',
    ...startingStroke(open),
    line: PLAIN_LINE,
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
