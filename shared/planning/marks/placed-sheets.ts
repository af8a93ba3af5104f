import redAloneCode from '@shaders/paint/red-alone.wgsl?raw';
import { invert } from '../../base/geometry/matrix';
import { projectedBounds } from '../../base/geometry/projecting';
import { enclose, grow, intersect, type Rect } from '../../base/geometry/rect';
import { FILTER_REACH } from '../../document/marks/bounds';
import { copiesPixels, type Paint } from '../../document/marks/paint';
import { cellsOf } from '../../document/marks/tiles';
import { mosaic } from '../../engine/mosaic';
import { pass, type Picture } from '../../engine/picture';
import { toFormat } from '../../engine/to-format';
import { solidPlan } from '../../imaging/plans/placing';
import { createPlan, type Plan } from '../../imaging/plans/plan';
import { flat, onPlane } from './excerpt';
import { strokeBounds } from './path';
import { projectPlan, resampled, resampledProportions, type Target } from './resampling';
import { erases, sheetsOf, underSheets, type Painter, type Sheets } from './sheets';

/** The pixels of the sheet beyond which there is no paint. */
export function paintBounds({ color, erased, strokes }: Paint): Rect[] {
  const cells = [color, erased].flatMap(cellsOf).map(({ rect }) => rect);
  return [...cells, ...strokes.flatMap((stroke) => strokeBounds(stroke) ?? [])];
}

/** `below`, with paint on it that has to be resampled to get there. It covers the target's rectangle. */
export function underPlacedPaint(
  paint: Paint,
  below: Plan,
  target: Target,
  { surroundings, drawMask }: Painter,
): Plan {
  const parts = paintBounds(paint);
  if (parts.length === 0) return below;
  const content = enclose(parts);
  const back = invert(target.matrix);
  const copies = paint.strokes.some(({ ink }) => copiesPixels(ink));

  const placed = (name: keyof Sheets): ((level: number) => Picture) => {
    const under = (window: Rect): Plan => {
      const source = copies ? projectPlan(below, back, window) : solidPlan(window, surroundings);
      return createPlan(window, (level) => {
        const excerpt = { ...surroundings, window, level };
        const sheet = sheetsOf(paint, { excerpt, source: source.at(level), drawMask })[name];
        return name === 'color' ? sheet : redAlone(sheet);
      });
    };
    const plan =
      name === 'color'
        ? resampled({ under, content }, target)
        : resampledProportions({ under, content }, target, surroundings.space);
    const marked = name === 'color' || erases(paint) ? parts : [];

    return (level) => {
      const excerpt = { ...surroundings, window: below, level };
      const picture = toFormat(plan.at(level), excerpt.depth);
      const reach = FILTER_REACH * 2 ** level;
      return mosaic(flat(excerpt, [0, 0, 0, 0]), {
        key: picture.key,
        over(rect) {
          const near = projectedBounds(back, grow(onPlane(excerpt, rect), reach));
          const isPainted = near && marked.some((part) => intersect(part, grow(near, reach)));
          return isPainted ? picture : undefined;
        },
      });
    };
  };
  const [color, erased] = [placed('color'), placed('erased')];
  const build = (level: number): Picture =>
    underSheets(
      { color: color(level), erased: erased(level) },
      { source: below.at(level), excerpt: { ...surroundings, window: below, level } },
      !erases(paint),
    );
  return createPlan(below, build, below.axes);
}

function redAlone(source: Picture): Picture {
  const kernel = { code: redAloneCode };
  return pass({ kernel, inputs: { source }, result: 'moved', opaque: true, trivial: true });
}
