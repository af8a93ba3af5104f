import { invert, type Matrix3 } from '@shared/base/geometry/matrix';
import { landing } from '@shared/base/geometry/projecting';
import { cornersOf } from '@shared/base/geometry/projection';
import type { Point, Rect } from '@shared/base/geometry/rect';
import type { TextLayer } from '@shared/document/kinds/text';
import { layerMatrix } from '@shared/document/layer-geometry';
import { pictureToDocument } from '@shared/planning/point-mapping';
import type { OpenDocument } from '../../../editor/open-document.svelte';

function matrixOf({ plan }: OpenDocument, layer: TextLayer): Matrix3 {
  return pictureToDocument(layer, plan) ?? layerMatrix(layer);
}

/** From the text's own coordinates, through the layer's steps and transform. */
export function onScreen(open: OpenDocument, layer: TextLayer, point: Point): Point {
  return open.view.toScreen(landing(matrixOf(open, layer), point));
}

export function cornersOnScreen(open: OpenDocument, layer: TextLayer, rect: Rect): Point[] {
  return cornersOf(rect).map((corner) => onScreen(open, layer, corner));
}

/** From the document to the text's own coordinates. */
export function inText(open: OpenDocument, layer: TextLayer, position: Point): Point {
  return landing(invert(matrixOf(open, layer)), position);
}
