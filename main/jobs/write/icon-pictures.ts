import { anchored } from '@shared/base/geometry/anchor';
import type { Picture } from '@shared/engine/picture';
import { SMALL_ICONS } from '@shared/files/output/icon-sizes';
import { cutOut } from '@shared/imaging/passes/overlay';
import { resample } from '@shared/imaging/passes/resample';
import type { Target } from './prepare-file';
import type { EncodeRequest } from './request';

/** The whole picture, centred on a transparent square. */
function inSquare(picture: Picture, side: number): Picture {
  const factor = side / Math.max(picture.width, picture.height);
  const scaled = (length: number): number => Math.max(1, Math.round(length * factor));
  const size = { width: scaled(picture.width), height: scaled(picture.height) };
  const square = { width: side, height: side };
  const { x, y } = anchored(size, square, 'center');
  const resized = factor === 1 ? picture : resample(picture, size, 'lanczos');
  return cutOut(resized, { x: 0 - x, y: 0 - y, ...square });
}

/** The pictures of a format that holds one at several sizes, largest first. */
export function iconPictures(
  picture: Picture,
  { options, original }: EncodeRequest,
  { format, notices }: Target,
): Picture[] {
  const longer = Math.max(picture.width, picture.height);
  const own = Math.min(longer, format.maxSide);
  const { info } = original ?? {};
  const wasAlone = info?.format === format.name && info.unreadFrames === 0;
  const isOblong = picture.width !== picture.height;
  if (!options.iconSizes && own === longer && (wasAlone || isOblong)) return [picture];

  const wanted = options.iconSizes ?? [own, ...SMALL_ICONS.filter((side) => side < own)];
  const sides = [...new Set(wanted)].sort((a, b) => b - a);
  const [largest = own] = sides;
  if (largest > longer) {
    notices.add(
      'quality-reduced',
      `The picture was enlarged from ${longer} to ${largest} pixels for the icon.`,
      'Start from a larger picture.',
    );
  }
  return sides.map((side) => inSquare(picture, side));
}
