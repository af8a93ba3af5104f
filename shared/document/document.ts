import type { Rect, Size } from '../base/geometry/rect';
import type { SourceDescription } from '../pixels/pixel-source';
import type { Mask } from './marks/mask';
import type { Layer } from './layer';

/** A file that the document uses, known by the hash of its bytes. */
export interface Asset {
  readonly name: string;
}

export interface Animation {
  readonly frames: number;
  readonly fps: number;
}

/** A line to place things by, which is never drawn into the picture. With the axis `x` it is upright. */
export interface Guide {
  readonly axis: 'x' | 'y';
  /** In the document's coordinates. */
  readonly at: number;
}

/** Immutable plain data: an edit makes a new document that shares the rest with the old one. */
export interface Document {
  /** A rectangle of the document, or the bounds of the only layer, whatever its stack makes them. */
  readonly canvas: Rect | 'layer';
  /** The depth and profile of the first source. Other layers are converted to them. */
  readonly depth: SourceDescription['format'];
  readonly space: SourceDescription['space'];
  /** From the bottom up. */
  readonly layers: readonly Layer[];
  /** By reference. */
  readonly assets: Readonly<Record<string, Asset>>;
  /** In the document's coordinates. Absent when nothing is selected, and edits then apply everywhere. */
  readonly selection?: Mask | undefined;
  /** Absent when there are none. */
  readonly guides?: readonly Guide[] | undefined;
  /** The id of the layer that stands for the photo in a template. See `photoLayerOf`. */
  readonly photoLayer?: string | undefined;
  /** Absent from a still. */
  readonly animation?: Animation | undefined;
  /** An asset with what its Photoshop file held apart from layers, to be written back. */
  readonly remnant?: string | undefined;
}

const ASSET_PREFIX = 'asset:';
/** Ends the reference of a drawing that is drawn at 72 pixels to the inch, and not at 96. */
export const AT_72_DPI = '@72dpi';
const LAYER_PREFIX = 'layer:';

export function assetReference(hash: string): string {
  return ASSET_PREFIX + hash;
}

/** Asks for a drawing at another size than its own. No document holds such a reference. */
export function drawnAtSize(reference: string, { width, height }: Size): string {
  return `${reference}@${width}x${height}`;
}

/** What `drawnAtSize` was given. Undefined for any other reference. */
export function redrawingOf(reference: string): { source: string; size: Size } | undefined {
  const [, source, width, height] = /^(.+)@([1-9]\d{0,4})x([1-9]\d{0,4})$/.exec(reference) ?? [];
  return source ? { source, size: { width: Number(width), height: Number(height) } } : undefined;
}

export function layerReference(layerId: string): string {
  return LAYER_PREFIX + layerId;
}

/** The hash of the file. */
export function referencedAsset(reference: string): string | undefined {
  if (!reference.startsWith(ASSET_PREFIX)) return undefined;
  return reference.slice(ASSET_PREFIX.length).replace(AT_72_DPI, '');
}

export function referencedLayer(reference: string): string | undefined {
  return reference.startsWith(LAYER_PREFIX) ? reference.slice(LAYER_PREFIX.length) : undefined;
}
