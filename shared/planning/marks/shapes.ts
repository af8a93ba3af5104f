import ellipseCode from '@shaders/masks/ellipse.wgsl?raw';
import imageCode from '@shaders/masks/image.wgsl?raw';
import polygonCode from '@shaders/masks/polygon.wgsl?raw';
import rectangleCode from '@shaders/masks/rectangle.wgsl?raw';
import { ints, type Kernel } from '../../engine/kernel';
import { sourcePicture, type Input, type Picture } from '../../engine/picture';
import { clamp, type Point } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { excerptSize, inPicture, relativeTo, type Excerpt } from './excerpt';
import { tilePicture } from './tile-picture';
import { placedInput } from '../../imaging/passes/overlay';
import type { MaskShape } from '../../document/marks/mask';

const BAND_HEIGHT = 4;

/** Defines `fn coverage(at: vec2i) -> f32`. */
interface ShapeKernel {
  readonly kernel: Kernel;
  readonly inputs?: Readonly<Record<string, Input>>;
}

/** Sorts the edges into bands of rows, so that a pixel visits only the few that are level with it. */
function polygonKernel(points: readonly Point[], height: number): Kernel {
  const bands = Array.from({ length: Math.ceil(height / BAND_HEIGHT) }, (): number[] => []);
  const bandAt = (y: number): number => clamp(Math.floor(y / BAND_HEIGHT), -1, bands.length);
  points.forEach((from, index) => {
    const to = points[(index + 1) % points.length] ?? from;
    if (from.y === to.y) return;
    const last = bandAt(Math.max(from.y, to.y));
    for (let band = bandAt(Math.min(from.y, to.y)); band <= last; band++) {
      bands[band]?.push(from.x, from.y, to.y, (to.x - from.x) / (to.y - from.y));
    }
  });
  // The shader's loop runs at least once, so a band with no edge gets one of no height.
  const filled = bands.map((band) => (band.length > 0 ? band : [0, 0, 0, 0]));
  const starts = new Int32Array(filled.length + 1);
  filled.forEach((band, index) => (starts[index + 1] = (starts[index] ?? 0) + band.length));
  return {
    code: polygonCode,
    constants: { BAND_HEIGHT },
    tables: { starts, edges: Float32Array.from(filled.flat()) },
  };
}

function imageKernel(image: Picture, { x, y }: Point, outside: number): ShapeKernel {
  const origin = { x: Math.round(x), y: Math.round(y) };
  return {
    kernel: { code: imageCode, params: { origin: ints(origin.x, origin.y), outside } },
    inputs: { image: placedInput(image, origin) },
  };
}

export function shapeKernel(
  shape: MaskShape,
  excerpt: Excerpt,
  images: ReadonlyMap<string, PixelSource>,
): ShapeKernel {
  switch (shape.kind) {
    case 'rectangle':
    case 'ellipse': {
      const { x, y } = inPicture(excerpt, shape.rect);
      const step = 2 ** excerpt.level;
      const edges = [x, y, x + shape.rect.width / step, y + shape.rect.height / step] as const;
      const code = shape.kind === 'ellipse' ? ellipseCode : rectangleCode;
      return { kernel: { code, params: { edges } } };
    }
    case 'polygon': {
      const points = shape.points.map((point) => inPicture(excerpt, point));
      return { kernel: polygonKernel(points, excerptSize(excerpt).height) };
    }
    case 'image': {
      const source = images.get(shape.source);
      if (!source) throw new Error(`The mask's image ${shape.source} was not loaded.`);
      const image = sourcePicture(source, 0, 2 ** excerpt.level);
      return imageKernel(image, inPicture(excerpt, shape.offset), shape.outside ?? 0);
    }
    case 'tiles':
      return imageKernel(
        tilePicture(shape.tiles, relativeTo(excerpt, shape.offset)),
        { x: 0, y: 0 },
        0,
      );
  }
}
