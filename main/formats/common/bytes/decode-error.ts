import type { ErrorCode } from '@shared/base/error-codes';
import type { Size } from '@shared/base/geometry/rect';
import { MAX_PIXELS, MAX_SIDE } from '@shared/pixels/pixels';

/** All the frames of a file together. */
const MAX_TOTAL_PIXELS = 4 * MAX_PIXELS;

/** Its message is the cause alone, worded to follow "Cannot open photo.png: ". */
export class DecodeError extends Error {
  override readonly name: string = 'DecodeError';

  constructor(
    reason: string,
    readonly code: ErrorCode = 'unsupported',
  ) {
    super(reason);
  }
}

export function truncated(): DecodeError {
  return new DecodeError('the file is truncated, so part of the picture is missing', 'truncated');
}

export function damaged(detail: string): DecodeError {
  return new DecodeError(`the file is damaged (${detail})`, 'damaged');
}

export function unsupported(variant: string): DecodeError {
  return new DecodeError(`${variant} is not supported`);
}

/** For the parts of a file whose damage is no reason to refuse its picture. */
export function unlessDamaged<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof DecodeError) return undefined;
    throw error;
  }
}

export function checkClaimedSize({ width, height }: Size, frames = 1): void {
  if (!(width >= 1 && height >= 1)) throw damaged(`it gives its size as ${width} × ${height}`);
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_PIXELS) {
    throw new DecodeError(
      `it is too large at ${width} × ${height} pixels. ` +
        `The limits are ${MAX_SIDE} a side and ${MAX_PIXELS / 1e6} megapixels`,
      'too-large',
    );
  }
  if (width * height * frames > MAX_TOTAL_PIXELS) {
    throw new DecodeError(
      `it is too large at ${frames} frames of ${width} × ${height} pixels. ` +
        `The limit is ${MAX_TOTAL_PIXELS / 1e6} megapixels in all`,
      'too-large',
    );
  }
}
