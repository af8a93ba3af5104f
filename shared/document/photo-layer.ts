import type { Document } from './document';
import type { ImageLayer } from './kinds/image';
import { allLayers, ancestorsOf } from './layer-tree';

/** A photo fits its frame whole, fills it and is cropped, or keeps its size and the canvas follows. */
export const TEMPLATE_FITS = ['fit', 'fill', 'canvas'] as const;
export type TemplateFit = (typeof TEMPLATE_FITS)[number];

function picturesOf({ layers }: Document): ImageLayer[] {
  return allLayers(layers).filter((layer) => layer.kind === 'image');
}

/** The layer that the user has said stands for the photo, if it is still a picture. */
export function markedPhotoLayer(document: Document): ImageLayer | undefined {
  return picturesOf(document).find(({ id }) => id === document.photoLayer);
}

/** The layer whose place each photo takes when the document is a template. */
export function photoLayerOf(document: Document): ImageLayer | undefined {
  const pictures = picturesOf(document);
  const shows = (layer: ImageLayer): boolean =>
    [layer, ...ancestorsOf(document, layer.id)].every(({ visible }) => visible);
  return markedPhotoLayer(document) ?? pictures.find(shows) ?? pictures[0];
}

/** Those that show the same file as the photo's layer, such as a blurred copy behind it, and that layer. */
export function layersShowingPhoto(document: Document): ImageLayer[] {
  const source = photoLayerOf(document)?.source;
  return picturesOf(document).filter((layer) => layer.source === source);
}
