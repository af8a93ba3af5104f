import lumaCode from '@shaders/lib/luma.wgsl?raw';
import code from '@shaders/passes/black-or-white.wgsl?raw';
import type { Picture } from '@shared/engine/picture';
import type { OutputFormat } from '@shared/files/formats/formats';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { OutputOptions } from '@shared/files/output/options';
import { mapColors } from '@shared/imaging/passes/map-colors';

/** As scanners store it, which is what programs for documents expect. */
export const ONE_BIT: FileEncoding = {
  bits: 1,
  lossless: true,
  compression: 'fax',
  whiteIsZero: true,
};

export function isOneBit(format: OutputFormat, { depth }: OutputOptions): boolean {
  return depth === 1 && format.oneBit === true;
}

/** Whichever is nearer, for each pixel of an opaque picture. */
export function blackOrWhite(picture: Picture): Picture {
  return { ...mapColors(picture, { code }, { code: lumaCode }), opaque: true };
}
