import type { Sharp, SharpOptions } from 'sharp';

type SharpFunction = (typeof import('sharp'))['default'];

let library: Promise<SharpFunction> | undefined;

/** Loaded on first use, so that commands which touch no picture start quickly. */
export function loadSharp(): Promise<SharpFunction> {
  return (library ??= import('sharp').then(({ default: sharp }) => {
    // Its cache would hold files open and answer for ones that have since changed.
    sharp.cache(false);
    return sharp;
  }));
}

/** Values come through untouched. Sizes are checked by `checkClaimedSize`, not by sharp. */
export async function vipsImage(
  input: Uint8Array | Uint16Array | string,
  options: SharpOptions = {},
): Promise<Sharp> {
  const sharp = await loadSharp();
  return sharp(input, { limitInputPixels: false, ignoreIcc: true, ...options });
}
