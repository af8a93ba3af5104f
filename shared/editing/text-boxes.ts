import { clamp, fromEdges, type Point, type Rect } from '../base/geometry/rect';
import type { TextLayer } from '../document/kinds/text';
import { extentOf } from '../imaging/lettering/caret';
import type { TextLayout } from '../imaging/lettering/layout';
import { leadOf } from '../imaging/lettering/style';
import { MAX_SIDE } from '../pixels/pixels';
import { withOriginAt } from './transforming';

/** The box, or the lines if there is none, in the layer's own coordinates. */
export function frameOf({ box }: TextLayer, layout: TextLayout): Rect {
  const lines = extentOf(layout);
  return box ? fromEdges(0, 0, box.width, box.height ?? lines.y + lines.height) : lines;
}

function moved(layer: TextLayer, origin: Point): TextLayer {
  const { offset, transform } = withOriginAt(layer, origin);
  return { ...layer, offset, transform };
}

function inBox(layer: TextLayer, rect: Rect, hasHeight: boolean): TextLayer {
  const side = (length: number): number => clamp(Math.ceil(length), 1, MAX_SIDE);
  const box = {
    ...layer.box,
    width: side(rect.width),
    height: hasHeight ? side(rect.height) : undefined,
  };
  return moved({ ...layer, box, origin: undefined }, rect);
}

/** With the box's handle at `place` dragged to a point of the layer's own coordinates. The letters keep their size. */
export function withHandleAt(layer: TextLayer, frame: Rect, place: Point, to: Point): TextLayer {
  const edges = (at: number, wanted: number, length: number): [number, number] => [
    at === 0 ? Math.min(Math.round(wanted), length - 1) : 0,
    at === 1 ? Math.max(Math.round(wanted), 1) : length,
  ];
  const [[left, right], [top, bottom]] = [
    edges(place.x, to.x, frame.width),
    edges(place.y, to.y, frame.height),
  ];
  return inBox(
    layer,
    fromEdges(left, top, right, bottom),
    place.y !== 0.5 || layer.box?.height !== undefined,
  );
}

/** Gives text a box, or takes its box away. The first line stays where it is. */
export function withWrapping(layer: TextLayer, layout: TextLayout, wraps: boolean): TextLayer {
  const frame = frameOf(layer, layout);
  if (wraps) return inBox(layer, frame, false);
  const { baseline = 0, rtl = false } = layout.lines[0] ?? {};
  const origin = { x: frame.x + frame.width * leadOf(layer.align, rtl), y: baseline };
  return moved({ ...layer, box: undefined, origin: 'baseline' }, origin);
}
