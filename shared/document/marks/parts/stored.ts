import code from '@shaders/masks/image.wgsl?raw';
import { applyAffine } from '../../../base/geometry/affine';
import { EVERYWHERE } from '../../../base/geometry/projecting';
import { enclose, translate, wholePoint, type Point } from '../../../base/geometry/rect';
import { plus } from '../../../base/geometry/vector';
import { ints } from '../../../engine/kernel';
import type { Picture } from '../../../engine/picture';
import { placedInput } from '../../../imaging/passes/overlay';
import { assetReferenceSchema, fractionSchema, pointSchema } from '../../value-schemas';
import { tilesSchema } from '../coordinates';
import { cellsOf, type Tiles } from '../tiles';
import type { Coverage, ShapeKind } from './declaration';

/** The red channel of an image asset, as stored. Beyond the image the value is `outside`. */
export interface ImageShape {
  readonly kind: 'image';
  readonly source: string;
  readonly offset: Point;
  readonly outside?: number | undefined;
}

/** The red channel of stored tiles. */
export interface TilesShape {
  readonly kind: 'tiles';
  readonly tiles: Tiles;
  readonly offset: Point;
}

export function redOf(picture: Picture, origin: Point = { x: 0, y: 0 }, outside = 0): Coverage {
  return {
    kernel: { code, params: { origin: ints(origin.x, origin.y), outside } },
    inputs: { image: placedInput(picture, origin) },
  };
}

export const image: ShapeKind<ImageShape> = {
  title: 'Stored Mask',
  fields: { source: assetReferenceSchema, offset: pointSchema, outside: fractionSchema.optional() },
  bounds: () => EVERYWHERE,
  moved: (shape, by) => ({ ...shape, offset: plus(shape.offset, by) }),
  assets: ({ source }) => [source],
  coverage: ({ source, offset, outside }, drawing) =>
    redOf(drawing.image(source), wholePoint(applyAffine(drawing.matrix, offset)), outside),
};

export const tiles: ShapeKind<TilesShape> = {
  title: 'Selected Area',
  fields: { tiles: tilesSchema, offset: pointSchema },
  bounds({ tiles: stored, offset }) {
    const rects = cellsOf(stored).map(({ rect }) => rect);
    return rects.length > 0 ? translate(enclose(rects), offset.x, offset.y) : undefined;
  },
  moved: (shape, by) => ({ ...shape, offset: plus(shape.offset, by) }),
  assets: (shape) => Object.values(shape.tiles),
  coverage: (shape, drawing) => redOf(drawing.tiles(shape.tiles, shape.offset)),
};
