import { onto } from '../../base/geometry/affine';
import type { Matrix3 } from '../../base/geometry/matrix';
import { enclose, grow, intersect, type Rect, type Size } from '../../base/geometry/rect';
import { handlesOf, type Layer } from '../../document/layer';
import { allLayers, childrenOf, clippingRuns } from '../../document/layer-tree';
import type { Design } from './design';

const AXES = [
  { start: 'x', side: 'width' },
  { start: 'y', side: 'height' },
] as const;
type Axis = (typeof AXES)[number];

/** As shares of the canvas: a layer this near both edges runs between them, and layers this near are one. */
const EDGE = 0.1;
const NEAR = 0.03;
const SHRINK_STEP = 0.95;

/** The design's canvas and photo, and what they become. The new canvas is at the origin. */
export interface Reshaping {
  readonly photo: { readonly id: string; readonly from: Rect; readonly to: Rect };
  readonly canvas: Size;
  /** How much larger lengths become. */
  readonly scale: number;
}

/** Layers that move as one. */
interface Piece {
  readonly layers: readonly Layer[];
  readonly box: Rect;
  /** The axes along which it runs from edge to edge, and goes on doing so. */
  readonly spans: readonly Axis[];
}

class Anchoring {
  readonly #pieces: Piece[] = [];

  constructor(
    private readonly design: Design,
    private readonly reshaping: Reshaping,
  ) {
    this.#gather(design.document.layers);
  }

  matrices(): Map<string, Matrix3> {
    const scales = this.#scales();
    return new Map(
      this.#pieces.flatMap((piece) => {
        const scale = scales.get(piece) ?? this.reshaping.scale;
        const place = this.#place(piece, scale);
        // Rounded sides would give text two sizes.
        const exact = { width: piece.box.width * scale, height: piece.box.height * scale };
        const matrix = onto(piece.box, piece.spans.length > 0 ? place : { ...place, ...exact });
        return allLayers(piece.layers).map(({ id }) => [id, matrix] as const);
      }),
    );
  }

  #boxOf(layers: readonly Layer[]): Rect | undefined {
    const boxes = layers.flatMap((layer) => {
      const box = this.design.outlines.get(layer.id) ?? this.#boxOf(childrenOf(layer));
      return box && layer.visible ? grow(box, box.width ? 0 : 1, box.height ? 0 : 1) : [];
    });
    return boxes.length > 0 ? enclose(boxes) : undefined;
  }

  /** The room before and after a box, on the design's canvas. */
  #gaps(box: Rect, { start, side }: Axis): [number, number] {
    const { canvas } = this.design;
    const before = box[start] - canvas[start];
    return [before, canvas[side] - box[side] - before];
  }

  #spansOf(box: Rect): Axis[] {
    const { from } = this.reshaping.photo;
    return AXES.filter((axis) => {
      const margins = this.#gaps(from, axis);
      const reach = EDGE * from[axis.side];
      return this.#gaps(box, axis).every((gap, end) => gap <= (margins[end] ?? 0) + reach);
    });
  }

  /** A bar or a backdrop is stretched. Text and a wide logo are not. */
  #stretches(layer: Layer, spans: readonly Axis[]): boolean {
    if (handlesOf(layer).cornersOnly) return false;
    const isSlot = this.design.slots.some((slot) => slot.layer === layer);
    return layer.kind !== 'image' || isSlot || spans.length === AXES.length;
  }

  #gather(layers: readonly Layer[]): void {
    for (const { base, clipped } of clippingRuns(layers)) {
      const box = this.#boxOf([base]);
      const spans = box ? this.#spansOf(box) : [];
      const holdsPhoto = allLayers([base, ...clipped]).some(
        ({ id }) => id === this.reshaping.photo.id,
      );
      if (holdsPhoto || (spans.length > 0 && this.#stretches(base, spans))) {
        const isOwn = box && base.kind !== 'group' && base.id !== this.reshaping.photo.id;
        if (isOwn && !holdsPhoto) this.#pieces.push({ layers: [base], box, spans });
        this.#gather(childrenOf(base));
        for (const layer of clipped) this.#gather([layer]);
      } else if (box) this.#join({ layers: [base, ...clipped], box, spans: [] });
    }
  }

  /** A price stays on its badge, and a subtitle under its title. */
  #join(piece: Piece): void {
    const { width, height } = this.design.canvas;
    const around = grow(piece.box, NEAR * Math.min(width, height));
    const index = this.#pieces.findIndex(
      ({ box, spans }) => spans.length === 0 && intersect(box, around),
    );
    const [other] = index < 0 ? [] : this.#pieces.splice(index, 1);
    if (!other) return void this.#pieces.push(piece);
    const layers = [...other.layers, ...piece.layers];
    this.#join({ layers, box: enclose([other.box, piece.box]), spans: [] });
  }

  /** 0 for the near edge, 0.5 for the middle and 1 for the far edge. What lies on a bar has the bar's. */
  #anchorOf(piece: Piece, axis: Axis): number {
    const bar = this.#pieces.find(
      ({ box, spans }) => spans.length > 0 && !spans.includes(axis) && intersect(box, piece.box),
    );
    const [before, after] = this.#gaps((piece.spans.length > 0 ? piece : (bar ?? piece)).box, axis);
    if (Math.max(before, after) <= 0) return 0.5;
    return after > 2 * before ? 0 : before > 2 * after ? 1 : 0.5;
  }

  /** Its distance from its anchor follows the canvas's scale, whatever its own is. */
  #place(piece: Piece, own: number): Rect {
    const { canvas, scale } = this.reshaping;
    const [[x = 0, width = 1] = [], [y = 0, height = 1] = []] = AXES.map((axis) => {
      const [before, after] = this.#gaps(piece.box, axis);
      const room = canvas[axis.side];
      if (piece.spans.includes(axis)) {
        const [start, end] = [Math.round(before * scale), Math.round(after * scale)];
        return [start, Math.max(1, room - start - end)];
      }
      const length = Math.max(1, Math.round(piece.box[axis.side] * own));
      const anchor = this.#anchorOf(piece, axis);
      const offset = (before * (1 - anchor) - after * anchor) * scale;
      return [Math.round((room - length) * anchor + offset), length];
    });
    return { x, y, width, height };
  }

  /** On a narrower canvas, a piece shrinks until it is inside and clear of the others. */
  #scales(): Map<Piece, number> {
    const { canvas, scale } = this.reshaping;
    const least = Math.min(
      scale,
      ...AXES.map(({ side }) => canvas[side] / this.design.canvas[side]),
    );
    const pieces = this.#pieces.filter(({ spans }) => spans.length === 0);
    const scales = new Map(
      pieces.map((piece) => {
        const most = AXES.map((axis) => {
          const margin = Math.max(0, Math.min(...this.#gaps(piece.box, axis)));
          const edge = Math.min(margin, EDGE * this.design.canvas[axis.side]) * scale;
          return (canvas[axis.side] - 2 * edge) / piece.box[axis.side];
        });
        return [piece, Math.min(scale, Math.max(least / 2, Math.min(...most)))];
      }),
    );
    for (;;) {
      const places = [...scales].map(([piece, own]) => ({
        piece,
        own,
        at: this.#place(piece, own),
      }));
      const crowded = places.filter(
        (one) =>
          one.own > least / 2 &&
          places.some((other) => other !== one && intersect(one.at, other.at)),
      );
      if (crowded.length === 0) return scales;
      for (const { piece, own } of crowded) scales.set(piece, own * SHRINK_STEP);
    }
  }
}

/**
 * Where each layer goes when the canvas follows another photo. A layer keeps its distance from the
 * edges that it is nearest to, or from the middle. Any other, such as an adjustment with a mask,
 * is stretched with the photo.
 */
export function anchorLayers(design: Design, reshaping: Reshaping): (layer: Layer) => Matrix3 {
  const matrices = new Anchoring(design, reshaping).matrices();
  const withPhoto = onto(reshaping.photo.from, reshaping.photo.to);
  return ({ id }) => matrices.get(id) ?? withPhoto;
}
