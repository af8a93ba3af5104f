import code from '@shaders/regions/harden.wgsl?raw';
import { pass, type Picture } from '../../engine/picture';
import { SRGB } from '../../pixels/color/color-space';

/** White where the mask's red reaches the threshold, and black elsewhere. */
export function hardened(mask: Picture, threshold: number): Picture {
  const kernel = { code, params: { threshold } };
  return pass({ kernel, inputs: { mask }, depth: 'u8', space: SRGB, result: 'u8', opaque: true });
}
