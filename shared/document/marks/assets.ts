import type { Paint } from './paint';
import type { Mask, MaskPart } from './mask';
import { isShape, shapeKindOf } from './parts';

/** The parts of a mask, and of the selections that limit what is painted on it. */
function partsWithin(mask: Mask | undefined): MaskPart[] {
  return (mask?.parts ?? []).flatMap((part) => {
    if (part.kind === 'placed') return partsWithin(part.mask);
    const strokes = part.kind === 'paint' ? part.paint.strokes : [];
    return [part, ...strokes.flatMap(({ limit }) => partsWithin(limit))];
  });
}

function asMask(paint: Paint): Mask {
  return { base: 0, parts: [{ kind: 'paint', paint, offset: { x: 0, y: 0 } }] };
}

/** The references of the files that the mask needs. */
export function assetsOfMask(mask: Mask | undefined): string[] {
  return partsWithin(mask).flatMap((part) => {
    if (isShape(part)) return shapeKindOf(part).assets?.(part) ?? [];
    return part.kind === 'paint'
      ? [part.paint.color, part.paint.erased].flatMap(Object.values<string>)
      : [];
  });
}

/** Those of its files that are images rather than tiles. */
export function imagesOfMask(mask: Mask): string[] {
  return partsWithin(mask).flatMap((part) => (part.kind === 'image' ? [part.source] : []));
}

export function assetsOfPaint(paint: Paint | undefined): string[] {
  return paint ? assetsOfMask(asMask(paint)) : [];
}

export function imagesOfPaint(paint: Paint): string[] {
  return imagesOfMask(asMask(paint));
}
