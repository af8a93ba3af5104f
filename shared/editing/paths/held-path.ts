import { chain } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import type { Document } from '../../document/document';
import type { PathLayer } from '../../document/kinds/path';
import type { Layer } from '../../document/layer';
import { changeLayer, removeLayer } from '../../document/layer-edits';
import { layerMatrix } from '../../document/layer-geometry';
import { siblingsOf, updateLayer } from '../../document/layer-tree';
import { listedParts, maskOfShape, withListedPart } from '../../document/marks/mask';
import { asMasked, createLayerMask } from '../../document/mask-edits';
import { withoutHead } from '../../imaging/shapes/figure';
import { projectPath, type BezierPath } from '../../imaging/shapes/path';
import { figureOf } from '../../imaging/shapes/shape-figure';
import type { DocumentPlan } from '../../planning/layers/plan-document';
import { pictureToDocument } from '../../planning/point-mapping';
import { maskOfLayer, withMadePart, withPartChanged, type HeldMask } from '../masks/held-mask';

/** The path of a layer or of a mask, ready to be changed. */
export interface HeldPath {
  /** Tells it from the other paths of its document, through any edit. */
  readonly key: string;
  readonly path: BezierPath;
  readonly toDocument: Matrix3;
  readonly of: 'path' | 'shape' | 'mask';
  /** An empty path takes its layer, or its part of the mask, with it. */
  changedTo(path: BezierPath): (document: Document) => Document;
}

/** A shape becomes the path that looks like it. */
export function asPathLayer(layer: Layer): PathLayer | undefined {
  if (layer.kind !== 'shape') return layer.kind === 'path' ? layer : undefined;
  const own = ['shape', 'extent', 'radius', 'sides', 'innerRadius', 'line'];
  const rest = Object.entries(layer).filter(([name]) => !own.includes(name));
  const { path, fill, stroke, strokeWidth, line } = withoutHead(figureOf(layer));
  const drawn = { kind: 'path', path, fill, stroke, strokeWidth, ...(line && { line }) };
  return { ...Object.fromEntries(rest), ...drawn } as PathLayer;
}

/** The plan may be older than the layer. */
export function pathOfLayer(layer: Layer, plan: DocumentPlan | undefined): HeldPath | undefined {
  const own = asPathLayer(layer);
  if (!own) return undefined;
  return {
    key: layer.id,
    path: own.path,
    toDocument: pictureToDocument(layer, plan) ?? layerMatrix(layer),
    of: layer.kind === 'shape' ? 'shape' : 'path',
    changedTo: (path) => (document) =>
      path.length > 0
        ? updateLayer(document, layer.id, (present) => ({ ...(asPathLayer(present) ?? own), path }))
        : removeLayer(document, layer.id),
  };
}

/** `owner` is the id of the layer or the step that has the mask. */
export function pathsOfMask(held: HeldMask, owner: string): HeldPath[] {
  return listedParts(held.shape).flatMap(({ part, matrix }, index): HeldPath[] => {
    if (part.kind !== 'path') return [];
    const changedTo: HeldPath['changedTo'] = (path) =>
      held.changedTo(
        path.length > 0
          ? withListedPart(held.shape, index, { ...part, path })
          : withPartChanged(held.shape, index, undefined),
      );
    const toDocument = chain(matrix, held.toDocument);
    return [{ key: `${owner} mask ${index}`, path: part.path, toDocument, of: 'mask', changedTo }];
  });
}

export function inDocument({ path, toDocument }: HeldPath): BezierPath {
  return projectPath(path, toDocument);
}

export function layerBelow(document: Document, { id }: Layer): Layer | undefined {
  const siblings = siblingsOf(document, id);
  return siblings[siblings.findIndex((layer) => layer.id === id) - 1];
}

/** `path` is in the document. A mask that the layer has already is narrowed by it. */
export function maskedByPath(
  document: Document,
  layer: Layer,
  path: BezierPath,
  plan: DocumentPlan,
): Document {
  const held = maskOfLayer(layer, plan);
  if (held) {
    const part = { kind: 'path', path: projectPath(path, invert(held.toDocument)) } as const;
    return held.changedTo(withMadePart(held.shape, part, 'intersect'))(document);
  }
  const toDocument = pictureToDocument(asMasked(layer), plan);
  const mask = createLayerMask(layer, maskOfShape({ kind: 'path', path }), toDocument);
  return changeLayer(document, layer.id, { mask });
}
