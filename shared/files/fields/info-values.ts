import { cameraName } from '../formats/image-facts';
import type { ImageInfo } from '../formats/image-info';
import type { FieldValues } from './values';

export function valuesOfInfo(
  info: Pick<ImageInfo, 'camera' | 'dateTaken'> | undefined,
): FieldValues {
  return {
    taken: info?.dateTaken ?? undefined,
    camera: (info?.camera && cameraName(info.camera)) || undefined,
  };
}
