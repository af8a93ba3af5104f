import { createHash } from 'node:crypto';
import { FileError } from '@shared/base/errors';
import type { OutputFormat } from '@shared/files/formats/formats';
import { SRGB } from '@shared/pixels/color/color-space';
import type { OpenedImage } from '../../formats/common/codec/opened-image';
import { piecesOf } from '../../formats/common/bytes/byte-source';
import { withInputFile } from '../../formats/common/bytes/input-file';
import { orientationOf, readExif } from '../../formats/common/metadata/exif';
import type { EncodeRequest } from './request';
import type { Sink } from '../../formats/common/bytes/sink';

/** Whether the pixels that are asked for are the original's, coded as they are already. */
export function asksForOriginal(request: EncodeRequest, format: OutputFormat): boolean {
  const { original, options, unedited, frames } = request;
  if (!unedited || original?.info.format !== format.name || frames !== original.frames)
    return false;
  // What the pictures inside a document give away is not known.
  if (format.document || options.profile !== undefined) return false;
  const { space, info } = original;
  const differs = (name: 'lossless' | 'palette' | 'progressive' | 'chroma'): boolean =>
    format.options.includes(name) &&
    options[name] !== undefined &&
    options[name] !== (info.encoding?.[name] ?? false);
  const given = (name: 'quality' | 'depth' | 'fps' | 'loop'): boolean =>
    format.options.includes(name) && options[name] !== undefined;
  return !(
    (options.iconSizes && format.options.includes('iconSizes')) ||
    (options.toSrgb && (space.id !== SRGB.id || info.colorModel !== 'rgb')) ||
    (options.matte !== undefined && format.options.includes('matte') && info.hasAlpha) ||
    (['quality', 'depth', 'fps', 'loop'] as const).some(given) ||
    (['lossless', 'palette', 'progressive', 'chroma'] as const).some(differs)
  );
}

/**
 * Whether the original's own bytes are the best file. A lossless copy is encoded again, which costs
 * nothing and gives a file that every program reads, and so is one that is stored on its side.
 */
export function isBestAsItIs(
  { id, info, metadata }: OpenedImage,
  { replaces, prefersOriginal }: EncodeRequest,
  format: OutputFormat,
): boolean {
  if (prefersOriginal || replaces?.id === id) return true;
  // Of a file with pages, this says how only the first is stored.
  const lossy = info.encoding?.lossless === false && format.frames !== 'pages';
  return lossy && orientationOf(readExif(metadata.exif)?.root) === 1;
}

export function copyFile({ path, id }: OpenedImage, sink: Sink): Promise<void> {
  return withInputFile(path, 0, async (source) => {
    const hash = createHash('sha256');
    for (const piece of piecesOf(source)) {
      hash.update(piece);
      await sink.append(piece);
    }
    if (hash.digest('hex') !== id)
      throw new FileError(
        'file-changed',
        path,
        (name) => `${name} changed while it was being read.`,
      );
  });
}
