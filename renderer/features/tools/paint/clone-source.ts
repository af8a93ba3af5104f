import { invert } from '@shared/base/geometry/matrix';
import { chainExactly, landing } from '@shared/base/geometry/projecting';
import type { Point } from '@shared/base/geometry/rect';
import { findLayer } from '@shared/document/layer-tree';
import { pictureToDocument } from '@shared/planning/point-mapping';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { marks, type CloneSource } from './settings.svelte';

export function pickCloneSource({ id, layer, plan }: OpenDocument, point: Point): void {
  const toDocument = pictureToDocument(layer, plan);
  marks.cloneSource = { documentId: id, layerId: layer.id, toDocument, point };
}

/** The document's clone source, on what was picked, wherever that has gone since. */
export function cloneSourceOf({ id, document, plan }: OpenDocument): CloneSource | undefined {
  const source = marks.cloneSource;
  if (source?.documentId !== id) return undefined;
  const layer = findLayer(document, source.layerId);
  const toDocument = layer && pictureToDocument(layer, plan);
  if (!toDocument || !source.toDocument) return source;
  const change = chainExactly(invert(source.toDocument), toDocument);
  const { point: picked, offset } = source;
  const point = landing(change, picked);
  const brush = offset && landing(change, { x: picked.x - offset.x, y: picked.y - offset.y });
  return {
    ...source,
    toDocument,
    point,
    offset: brush && { x: point.x - brush.x, y: point.y - brush.y },
  };
}
