import type { KeyDescriptorItem, Layer as PsdLayer, LayerMaskData } from 'ag-psd';
import type { Point } from '@shared/base/geometry/rect';
import { isStroked, PLAIN_LINE, shows } from '@shared/imaging/shapes/paintwork';
import type { ColorSpace } from '@shared/pixels/color/color-space';
import { parseCssColor } from '@shared/pixels/color/css-color';
import { gradientThrough, type Fill } from '@shared/pixels/color/fill';
import type { PathMask } from '../common/layers/live-mask';
import type { LiveShape } from '../common/layers/live-shape';
import { toPsdFill } from './fills';
import { toPsdPath } from './paths';
import { pixels } from './units';

const ORIGIN_TYPES = { rectangle: 1, rounded: 2, ellipse: 5 };
/** At this resolution a point is a pixel. */
const RESOLUTION = 72;

function alphaOf(fill: Fill): number {
  return typeof fill === 'string' ? (parseCssColor(fill)?.[3] ?? 0) : 1;
}

/** Lets Photoshop's Properties panel change its size and corners. */
function originOf(
  { shape, box, radius }: NonNullable<LiveShape['origin']>,
  canvas: Point,
): KeyDescriptorItem {
  const [left, top] = [box.x - canvas.x, box.y - canvas.y];
  const corner = pixels(Math.min(radius, box.width / 2, box.height / 2));
  const isRounded = shape === 'rectangle' && radius > 0;
  return {
    keyOriginType: ORIGIN_TYPES[isRounded ? 'rounded' : shape],
    keyOriginResolution: RESOLUTION,
    ...(isRounded && {
      keyOriginRRectRadii: {
        topRight: corner,
        topLeft: corner,
        bottomLeft: corner,
        bottomRight: corner,
      },
    }),
    keyOriginShapeBoundingBox: {
      ...{ top: pixels(top), left: pixels(left) },
      ...{ bottom: pixels(top + box.height), right: pixels(left + box.width) },
    },
  };
}

/** `canvas` is the top left of the file, in the document. */
export function toPsdShape(shape: LiveShape, canvas: Point, space: ColorSpace): PsdLayer {
  const { path, fill, stroke, strokeWidth, line = PLAIN_LINE, origin } = shape;
  // Of fills, only a gradient can be see-through under a stroke that is not.
  const isFaint = typeof fill === 'string' && shows(fill) && alphaOf(fill) < 1;
  return {
    vectorMask: toPsdPath(path, canvas),
    vectorFill: toPsdFill(isFaint ? gradientThrough(fill, fill) : fill, space, 'layer'),
    vectorStroke: {
      strokeEnabled: isStroked(shape),
      fillEnabled: shows(fill),
      lineWidth: pixels(strokeWidth),
      lineDashSet: line.dashes.map((value) => ({ value, units: 'None' })),
      lineDashOffset: { value: line.dashOffset * strokeWidth, units: 'Points' },
      miterLimit: line.miterLimit,
      lineCapType: line.cap,
      lineJoinType: line.join,
      lineAlignment: line.position,
      blendMode: 'normal',
      opacity: shows(stroke) ? alphaOf(stroke) : 1,
      content: toPsdFill(stroke, space, 'layer'),
      resolution: RESOLUTION,
    },
    ...(origin && { vectorOrigination: { keyDescriptorList: [originOf(origin, canvas)] } }),
  };
}

/** `drawn` is the rest of the mask or, with none, the path itself for programs that read only pixels. */
export function withPathMask(drawn: LayerMaskData, mask: PathMask, canvas: Point): PsdLayer {
  const { path, inverted, density, feather, rest } = mask;
  return {
    vectorMask: { ...toPsdPath(path, canvas), invert: inverted, disable: drawn.disabled === true },
    mask: {
      ...drawn,
      fromVectorData: !rest,
      ...(density < 1 && { vectorMaskDensity: density }),
      ...(feather > 0 && { vectorMaskFeather: feather }),
    },
  };
}
