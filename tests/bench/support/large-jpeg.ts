import { join } from 'node:path';
import sharp from 'sharp';
import { hasSharedImages, sharedImages, temporaryFolder } from '../../support/paths';
import { photograph } from './photograph';
import { toSharp } from './recipes';

/** A JPEG of 12 megapixels or more, mirrored out from one picture so that it is quick to make. */
export async function largeJpeg(width, height, seed = 0) {
  const path = join(temporaryFolder(), `${width}x${height}-${seed}.jpg`);
  await toSharp(photograph(4000, 3000, seed))
    .extend({ right: width - 4000, bottom: height - 3000, extendWith: 'mirror' })
    .removeAlpha()
    .jpeg({ quality: 90, optimiseCoding: false })
    .toFile(path);
  return path;
}

/** A real photograph mirrored out to this size, or without the shared pictures a generated one. */
export async function largePhotograph(name, width, height) {
  const path = join(temporaryFolder(), name);
  const image = hasSharedImages
    ? sharp(join(sharedImages, 'photos', 'iphone_hdr_NO.jpg'))
    : toSharp(photograph(4000, 3000)).removeAlpha();
  const own = await image.metadata();
  image.extend({ right: width - own.width, bottom: height - own.height, extendWith: 'mirror' });
  await (
    name.endsWith('.tif') ? image.tiff({ compression: 'none' }) : image.jpeg({ quality: 90 })
  ).toFile(path);
  return path;
}
