import { chain, isWholeMove, transformedBounds, translation } from '../../base/geometry/affine';
import { hasAspect } from '../../base/geometry/aspect';
import type { Matrix3 } from '../../base/geometry/matrix';
import { scaling } from '../../base/geometry/projection';
import { rectOf, sizeOf, type Size } from '../../base/geometry/rect';
import { sameData } from '../../base/same-data';
import type { Document } from '../../document/document';
import { scaledStyling } from '../../document/effects/styling';
import type { Layer } from '../../document/layer';
import { allLayers, mapLayers, updateLayer } from '../../document/layer-tree';
import { photoLayerOf, type TemplateFit } from '../../document/photo-layer';
import { layersUsedBy } from '../../document/references';
import { checkSize } from '../../imaging/plans/plan';
import type { Planner, PlanOptions } from '../../planning/planner';
import { carryLayers } from '../carrying';
import { anchorLayers, type Reshaping } from './anchoring';
import type { Design, Slot } from './design';
import { frameAround, framedLayer, shapePhoto, stepsFor, withDistancesFor } from './framing';
import type { Frame, Shaped } from './framing';
import { redrawnLayer } from './redrawing';

function shorterSide({ width, height }: Size): number {
  return Math.min(width, height);
}

/** The photo keeps its pixels, and the canvas the margins that it has around the design's. */
function around(design: Design, slot: Slot, photo: Size): Reshaping & { frame: Frame } {
  const designed = frameAround(slot.window, slot.toDocument);
  const scale = shorterSide(photo) / shorterSide(designed.size);
  const from = transformedBounds(slot.toDocument, slot.window);
  const [[xx, xy], [yx, yy]] = designed.toDocument;
  const turn: Matrix3 = [
    [xx, xy, 0],
    [yx, yy, 0],
    [0, 0, 1],
  ];
  const turned = transformedBounds(turn, rectOf(photo));
  const margin = (length: number): number => Math.max(0, Math.round(length * scale));
  const { x, y, width, height } = design.canvas;
  const to = { ...turned, x: margin(from.x - x), y: margin(from.y - y) };
  const canvas = {
    width: to.x + to.width + margin(x + width - from.x - from.width),
    height: to.y + to.height + margin(y + height - from.y - from.height),
  };
  checkSize(canvas, 'The canvas');
  const stretch = scaling(photo.width / designed.size.width, photo.height / designed.size.height);
  const frame = {
    size: sizeOf(photo),
    toDocument: chain(turn, translation(to.x - turned.x, to.y - turned.y)),
    fromDesign: chain(designed.fromDesign, stretch),
  };
  return { photo: { id: slot.layer.id, from, to }, canvas, scale, frame };
}

/** All but the layers that show the photo. */
function withLayersMoved(
  { document, slots }: Design,
  matrixOf: (layer: Layer) => Matrix3,
  scale: number,
): readonly Layer[] {
  const all = allLayers(document.layers);
  const sources = new Set(all.flatMap(layersUsedBy));
  return all.reduce((layers, layer) => {
    if (slots.some((slot) => slot.layer === layer)) return layers;
    const matrix = matrixOf(layer);
    const drawn =
      !isWholeMove(matrix) && !sources.has(layer.id) && redrawnLayer(layer, matrix, scale);
    return drawn
      ? mapLayers(layers, (one) => (one.id === layer.id ? drawn : one))
      : carryLayers(layers, matrix, ({ id }) => id === layer.id);
  }, document.layers);
}

/** A photo of the design's own shape is framed just as that was, overhang included. */
function frameFor(slot: Slot, { picture }: Shaped, fit: TemplateFit, moved?: Matrix3): Frame {
  const alike =
    fit === 'fill' && hasAspect(picture, `${slot.picture.width}:${slot.picture.height}`);
  const toDocument = moved ? chain(slot.toDocument, moved) : slot.toDocument;
  return frameAround(alike && !moved ? slot.picture : slot.window, toDocument);
}

/**
 * The design with another photo in it. `planner` must give that photo for the file that the photo's
 * layer names. Without `chosen`, the design decides how the photo goes in.
 */
export async function fillTemplate(
  planner: Planner,
  design: Design,
  chosen: TemplateFit | undefined,
  options: PlanOptions,
): Promise<Document> {
  const { document, slots, canvas } = design;
  const main = slots.find(({ layer }) => layer === photoLayerOf(document));
  if (!main) return document;
  const fit = chosen ?? main.fit;
  const shape = (slot: Slot, steps: Shaped['steps']): Promise<Shaped> =>
    shapePhoto(planner, document, slot, steps, options);

  /** A border that is scaled changes the photo's size, and so its frame. It is shaped once more. */
  async function settle(
    slot: Slot,
    own: TemplateFit,
    place: (shaped: Shaped) => { frame: Frame; scale: number },
  ): Promise<Shaped> {
    const first = await shape(slot, stepsFor(slot, own));
    const { frame, scale } = place(first);
    return shape(slot, withDistancesFor(slot, first, frame, { fit: own, scale }));
  }

  const photo = await settle(main, fit, (shaped) =>
    fit === 'canvas'
      ? around(design, main, shaped.picture)
      : { frame: frameFor(main, shaped, fit), scale: 1 },
  );
  const reshaping = fit === 'canvas' ? around(design, main, photo.picture) : undefined;
  const scale = reshaping?.scale ?? 1;
  const matrixOf = reshaping && anchorLayers(design, reshaping);
  let filled: Document = {
    ...document,
    canvas: reshaping ? rectOf(reshaping.canvas) : canvas,
    layers: matrixOf ? withLayersMoved(design, matrixOf, scale) : document.layers,
  };

  for (const slot of slots) {
    const isTwin = sameData([slot.picture, slot.toDocument], [main.picture, main.toDocument]);
    const own = isTwin ? fit : slot.fit === 'fit' ? 'fit' : 'fill';
    const mainFrame = reshaping?.frame ?? frameFor(main, photo, fit);
    const frameOf = (shaped: Shaped): Frame =>
      isTwin ? mainFrame : frameFor(slot, shaped, own, matrixOf?.(slot.layer));
    const shaped =
      slot === main
        ? photo
        : await settle(slot, own, (first) => ({ frame: frameOf(first), scale }));
    const layer = framedLayer(slot, shaped, frameOf(shaped), own);
    const styling = layer.styling && scaledStyling(layer.styling, scale);
    filled = updateLayer(filled, layer.id, () => ({ ...layer, styling }));
  }
  return filled;
}
