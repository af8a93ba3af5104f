import areaPassCode from '@shaders/draw/area-pass.wgsl?raw';
import figureCode from '@shaders/draw/figure.wgsl?raw';
import paintCode from '@shaders/draw/paintwork.wgsl?raw';
import { chain, IDENTITY, transformedBounds, translation } from '../../base/geometry/affine';
import type { Matrix3 } from '../../base/geometry/matrix';
import { scaling } from '../../base/geometry/projection';
import { enclose, fromEdges, type Rect } from '../../base/geometry/rect';
import { remembered } from '../../base/remembered';
import type { Kernel } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { sizeAtLevel } from '../passes/reduce';
import { fillPlan } from '../plans/filling';
import { checkSize, createPlan, type Encoding, type Plan } from '../plans/plan';
import { areaKernel } from './area-kernel';
import { isBoundless, unitsAt, type Area } from './areas';
import { filledArea, strokedArea, type Figure } from './figure';
import { isStroked, PLAIN_LINE, shows, type Paintwork } from './paintwork';
import { boxAround, pathBounds } from './path';

/** Where a drawing is wanted: the pixels of `rect`, which `matrix` leads to from its own coordinates. */
export interface Placement {
  readonly matrix: Matrix3;
  readonly rect: Rect;
}

/** Defines `fn shares(at: vec2i) -> vec3f`: how much the fill, the stroke and both cover of a pixel. */
interface Shares {
  readonly kernel: readonly Kernel[];
  readonly inputs?: Readonly<Record<string, Picture>>;
}

const NOTHING: Area = { rings: [], inverted: false };
const SPECK: Rect = { x: 0, y: 0, width: 1, height: 1 };

/** The box that a figure is handled by, which its fill's gradient spans. */
export function figureBox({ path, head = [] }: Pick<Figure, 'path' | 'head'>): Rect {
  const { x, y, width, height } = pathBounds(head.length > 0 ? [...path, ...head] : path) ?? SPECK;
  const [left, top] = [Math.round(x) + 0, Math.round(y) + 0];
  const end = (start: number, edge: number): number => Math.max(start + 1, Math.round(edge));
  return fromEdges(left, top, end(left, x + width), end(top, y + height));
}

/** The box that its stroke's gradient spans. */
export function strokeBox(figure: Figure): Rect {
  const { path, strokeWidth, line = PLAIN_LINE } = figure;
  const position = path.every(({ closed }) => closed) ? line.position : 'center';
  const margin = Math.round(strokeWidth * { inside: 0, center: 0.5, outside: 1 }[position]);
  const { x, y, width, height } = figureBox(figure);
  return fromEdges(x - margin, y - margin, x + width + margin, y + height + margin);
}

/** Lays the stroke over the fill. `boxes` are what their gradients span. */
export function paintedPlan(
  paintwork: Paintwork,
  boxes: { readonly fill: Rect; readonly stroke: Rect },
  { matrix, rect }: Placement,
  encoding: Encoding,
  sharesAt: (level: number) => Shares,
): Plan {
  checkSize(rect, 'The shape');
  const fill = fillPlan(paintwork.fill, rect, encoding, boxes.fill, matrix);
  const stroke = fillPlan(paintwork.stroke, rect, encoding, boxes.stroke, matrix);
  return createPlan(rect, (level) => {
    const { kernel, inputs } = sharesAt(level);
    return pass({
      kernel: [...kernel, { code: paintCode }],
      inputs: { fill: fill.at(level), stroke: stroke.at(level), ...inputs },
      result: 'computed',
      opaque: false,
    });
  });
}

/** The whole pixels that it paints. One that has no bounds covers the canvas. */
function paintedBounds(figure: Figure, canvas: Rect | undefined): Rect {
  const units = unitsAt(1);
  const boxes = [transformedBounds(IDENTITY, pathBounds(figure.path) ?? SPECK)];
  if (canvas && isBoundless(figure.path)) boxes.push(canvas);
  const { rings } = isStroked(figure) ? strokedArea(figure, units) : NOTHING;
  if (rings.length > 0) {
    const stroked = remembered(rings, 'box', () => boxAround(rings.flat()) ?? SPECK);
    boxes.push(transformedBounds(scaling(1 / units), stroked));
  }
  return enclose(boxes);
}

/** Its outlines are worked out as polygons, and each pixel gets the exact area that they cover. */
export function planFigure(
  figure: Figure,
  encoding: Encoding,
  { canvas, placement }: { canvas?: Rect | undefined; placement?: Placement | undefined } = {},
): Plan {
  const { matrix, rect } = placement ?? { matrix: IDENTITY, rect: paintedBounds(figure, canvas) };
  const [[xx, xy], [yx, yy]] = matrix;
  const units = unitsAt(Math.max(Math.hypot(xx, yx), Math.hypot(xy, yy), 1));
  const { path, line = PLAIN_LINE } = figure;
  const position = path.every(({ closed }) => closed) ? line.position : 'center';
  const params = { inside: Number(position === 'inside'), astride: Number(position === 'center') };
  const boxes = { fill: figureBox(figure), stroke: strokeBox(figure) };

  return paintedPlan(figure, boxes, { matrix, rect }, encoding, (level) => {
    const size = sizeAtLevel(rect, level);
    const toPixels = chain(
      scaling(1 / units),
      matrix,
      translation(-rect.x, -rect.y),
      scaling(2 ** -level),
    );
    const coverageOf = (area: Area): Picture =>
      pass({
        kernel: [areaKernel(area, toPixels, size), { code: areaPassCode }],
        inputs: {},
        size,
        depth: encoding.depth,
        space: encoding.space,
        result: 'intermediate',
        effort: 8,
      });
    const filled = coverageOf(shows(figure.fill) ? filledArea(path, units) : NOTHING);
    const stroked = coverageOf(isStroked(figure) ? strokedArea(figure, units) : NOTHING);
    return { kernel: [{ code: figureCode, params }], inputs: { filled, stroked } };
  });
}
