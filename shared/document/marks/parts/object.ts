import { z } from 'zod';
import { chain, translation } from '../../../base/geometry/affine';
import type { Matrix3 } from '../../../base/geometry/matrix';
import { landing, pixelSideAt, projectedBounds } from '../../../base/geometry/projecting';
import { grow, translate } from '../../../base/geometry/rect';
import { plus } from '../../../base/geometry/vector';
import { findObject } from '../../../imaging/objects/find-object';
import { roomFor, type Hints } from '../../../imaging/objects/hints';
import { objectMatte } from '../../../imaging/objects/object-matte';
import { boxSchema, coordinateSchema, positionSchema } from '../coordinates';
import type { ShapeKind } from './declaration';
import { BOX_PARAMETERS, boxOf } from './places';
import { redOf, tiles, type TilesShape } from './stored';

export const MAX_HINT_STROKES = 100;
export const MAX_HINT_POINTS = 1000;

/** What stands out from its background, within a box or around some strokes. */
export interface ObjectShape extends Hints {
  readonly kind: 'object';
  /** What the editor found, which later edits must not change. Without it, the object is looked for. */
  readonly found?: TilesShape | undefined;
}

function projected({ rect, strokes }: Hints, matrix: Matrix3): Hints {
  return {
    rect: rect && projectedBounds(matrix, rect),
    strokes: strokes.map(({ points, radius, keeps }) => ({
      points: points.map((point) => landing(matrix, point)),
      radius: radius * pixelSideAt(matrix, points[0] ?? { x: 0, y: 0 }),
      keeps,
    })),
  };
}

export const object: ShapeKind<ObjectShape> = {
  title: 'Object',
  summary: 'What stands out from its background within a box.',
  fields: {
    rect: boxSchema.optional(),
    strokes: z
      .array(
        z.strictObject({
          points: z.array(positionSchema).min(1).max(MAX_HINT_POINTS),
          radius: coordinateSchema.min(0),
          keeps: z.boolean(),
        }),
      )
      .max(MAX_HINT_STROKES),
    found: z.strictObject({ kind: z.literal('tiles'), ...tiles.fields }).optional(),
  },
  parameters: BOX_PARAMETERS,
  fromValues: (values) => ({ rect: boxOf(values), strokes: [] }),
  readsPicture: ({ found }) => !found,
  assets: ({ found }) => Object.values(found?.tiles ?? {}),

  bounds(shape) {
    if (shape.found) return tiles.bounds(shape.found);
    const room = roomFor(shape);
    // Its edge is soft.
    return room && grow(room, 4 + 0.02 * Math.max(room.width, room.height));
  },
  moved: ({ rect, strokes, found, ...shape }, by) => ({
    ...shape,
    ...(rect && { rect: translate(rect, by.x, by.y) }),
    strokes: strokes.map((stroke) => ({
      ...stroke,
      points: stroke.points.map((at) => plus(at, by)),
    })),
    ...(found && { found: tiles.moved(found, by) }),
  }),

  async find(shape, { engine, signal, guide, matrix, once }) {
    if (shape.found) return undefined;
    const hints = projected(shape, chain(matrix, translation(-guide.x, -guide.y)));
    const found = await once(hints, () => findObject(engine, guide.at(0), hints, signal));
    return found && objectMatte(found, guide);
  },
  coverage: (shape, drawing) =>
    shape.found ? tiles.coverage(shape.found, drawing) : redOf(drawing.found(shape)),
};
