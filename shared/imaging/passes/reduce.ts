import code from '@shaders/passes/reduce.wgsl?raw';
import { pass, withStorage, type Picture } from '../../engine/picture';
import type { Rect, Size } from '../../base/geometry/rect';
import { lightKernels } from './light';

const LEVELS_PER_PASS = 2;

/** Level 0 of the pyramid is full size, and each level halves the one before. */
export function sizeAtLevel({ width, height }: Size, level: number): Size {
  return { width: Math.ceil(width / 2 ** level), height: Math.ceil(height / 2 ** level) };
}

/** The first level on which an area of so many pixels has no more than `most`. */
export function levelWithin(pixels: number, most: number): number {
  return Math.max(0, Math.ceil(Math.log2(pixels / most) / 2));
}

/** A level of the picture's pyramid. It is rounded to the document's depth, so it is for viewing. */
export function reduce(source: Picture, level: number): Picture {
  if (level === 0) return source;
  const levels = Math.min(level, LEVELS_PER_PASS);
  const side = 2 ** levels;
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    { x: x * side, y: y * side, width: width * side, height: height * side },
  ];
  const reduced = pass({
    kernel: [{ code, constants: { SIDE: side } }, ...lightKernels(source)],
    inputs: { source: { picture: source, needs, taps: side * side } },
    size: sizeAtLevel(source, levels),
    result: source.depth,
  });
  return reduce(withStorage(reduced, levels === level ? 'protected' : 'cached'), level - levels);
}
