import code from '@shaders/statistics/content-bounds.wgsl?raw';
import type { Rgba } from '../../pixels/color/css-color';
import { Calculation } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { fromEdges, type Rect } from '../../base/geometry/rect';

const RUN = 256;
const ROWS = 32;

interface ContentQuery {
  /** In the picture's space. By default, its top left pixel. */
  readonly border: Rgba | undefined;
  readonly tolerance: number;
  readonly signal: AbortSignal | undefined;
}

/** The rectangle around all that differs from the border, if anything does. */
export function contentBounds(
  engine: Engine,
  source: Picture,
  { border, tolerance, signal }: ContentQuery,
): Promise<Rect | undefined> {
  return Calculation.use(engine, signal, async (calculation) => {
    const extents = await calculation.zeros(4);
    const params = {
      border: border ?? ([0, 0, 0, 0] as const),
      border_given: border !== undefined,
      tolerance,
    };
    await engine.scan(
      {
        kernel: { code, constants: { RUN, ROWS }, params },
        inputs: {
          source,
          corner: { picture: source, needs: () => [{ x: 0, y: 0, width: 1, height: 1 }] },
        },
        bindings: [{ buffer: extents }],
        workgroups: ({ width, height }) => [Math.ceil(width / RUN), Math.ceil(height / ROWS)],
      },
      { signal },
    );
    const [left = 0, top = 0, right = 0, bottom = 0] = await calculation.read(extents);
    return right > 0
      ? fromEdges(source.width - left, source.height - top, right, bottom)
      : undefined;
  });
}
