import { SRGB } from '../pixels/color/color-space';
import type { Fill } from '../pixels/color/fill';
import { rectOf, type Point, type Rect, type Size } from '../base/geometry/rect';
import type { SourceDescription } from '../pixels/pixel-source';
import type { SampleFormat } from '../pixels/pixels';
import type { Animation, Document } from './document';
import type { BlankLayer } from './kinds/blank';
import type { FillLayer } from './kinds/fill';
import type { ImageLayer } from './kinds/image';
import type { AdjustmentLayer, GroupLayer, Layer } from './layer';
import type { LayerBase } from './layer-base';
import type { Step } from './step';
import { newId } from '../base/list';

export const DEFAULT_ANIMATION: Animation = { frames: 48, fps: 24 };
export const MAX_FRAMES = 10_000;
export const MIN_FPS = 0.01;
export const MAX_FPS = 120;

/** A decoded file, ready to become a document, a layer or an operation's source. */
export interface ImportedImage {
  /** The file's name, without its folder. */
  readonly name: string;
  readonly reference: string;
  readonly description: SourceDescription;
  /** For a file that says how fast its frames play. */
  readonly fps?: number | undefined;
}

/** The fields that every new layer starts with. */
export function layerDefaults(name: string, offset: Point = { x: 0, y: 0 }): LayerBase {
  return {
    id: newId(),
    name,
    visible: true,
    locked: false,
    clipped: false,
    blend: 'normal',
    opacity: 1,
    offset,
    steps: [],
  };
}

export function createLayer({ name, reference }: ImportedImage, offset?: Point): ImageLayer {
  const stem = name.replace(/(?<=.)\.[^.]*$/, '');
  return { ...layerDefaults(stem, offset), kind: 'image', source: reference };
}

export function createBlankLayer(
  name: string,
  { x, y, width, height }: Rect,
  color: string = 'transparent',
): BlankLayer {
  return { ...layerDefaults(name, { x, y }), kind: 'blank', size: { width, height }, color };
}

export function createFillLayer(
  name: string,
  { x, y, width, height }: Rect,
  fill: Fill,
): FillLayer {
  return { ...layerDefaults(name, { x, y }), kind: 'fill', size: { width, height }, fill };
}

export function createGroup(name: string, layers: readonly Layer[] = []): GroupLayer {
  return { ...layerDefaults(name), kind: 'group', passThrough: true, layers };
}

export function createAdjustment(name: string, steps: readonly Step[]): AdjustmentLayer {
  return { ...layerDefaults(name), kind: 'adjustment', steps };
}

/** Lists the image among the assets. A still document takes on an animated image's timing. */
export function withImage(
  document: Document,
  { name, reference, description, fps = DEFAULT_ANIMATION.fps }: ImportedImage,
): Document {
  const listed = {
    ...document,
    assets: { ...document.assets, [reference]: document.assets[reference] ?? { name } },
  };
  return description.frames > 1 && !document.animation
    ? withAnimation(listed, { frames: Math.min(description.frames, MAX_FRAMES), fps })
    : listed;
}

export function withAnimation(document: Document, { frames, fps }: Animation): Document {
  return { ...document, animation: { frames, fps } };
}

export function createDocument(image: ImportedImage): Document {
  const { format: depth, space } = image.description;
  return withImage(
    { canvas: 'layer', depth, space, layers: [createLayer(image)], assets: {} },
    image,
  );
}

export function createBlankDocument(size: Size, color: string, depth: SampleFormat): Document {
  const layers = [createBlankLayer('Background', rectOf(size), color)];
  return { canvas: rectOf(size), depth, space: SRGB, layers, assets: {} };
}
