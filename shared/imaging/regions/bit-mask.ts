import code from '@shaders/regions/expand-bits.wgsl?raw';
import { ints } from '../../engine/kernel';
import { pass, sourcePicture, type Picture } from '../../engine/picture';
import { fromEdges, type Rect, type Size } from '../../base/geometry/rect';
import { memorySource } from '../../pixels/pixel-source';
import { bytesOf } from '../../pixels/pixels';
import { sizeAtLevel } from '../passes/reduce';

/** One bit for each pixel. It is held on the host, so it outlives the device that made it. */
export interface BitMask extends Size {
  /** Equal ids mean equal bits. */
  readonly id: string;
  /** Each row starts a word. The lowest bit is the leftmost pixel. */
  readonly words: Uint32Array;
}

export function wordsPerRow({ width }: Size): number {
  return Math.ceil(width / 32);
}

/** A level of the mask as a picture: all four channels are 1 where a bit is set, and 0 elsewhere. */
export function bitMaskPicture(mask: BitMask, level = 0): Picture {
  const step = 2 ** level;
  const packed = memorySource(mask.id, {
    width: wordsPerRow(mask),
    height: mask.height,
    format: 'u8',
    data: bytesOf(mask.words),
  });
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    fromEdges((x * step) / 32, y * step, ((x + width) * step) / 32, (y + height) * step),
  ];
  return pass({
    kernel: { code, params: { step: ints(step), full_size: ints(mask.width, mask.height) } },
    inputs: { bits: { picture: sourcePicture(packed), needs } },
    size: sizeAtLevel(mask, level),
    result: 'moved',
    trivial: true,
  });
}
