import { randomUUID } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { cannot, FileError } from '@shared/base/errors';
import { rectOf } from '@shared/base/geometry/rect';
import { isNamedAsDocument, READABLE_EXTENSIONS } from '@shared/files/formats/formats';
import type { PixelSource, SourceDescription } from '@shared/pixels/pixel-source';
import { BITS_PER_SAMPLE, type Pixels } from '@shared/pixels/pixels';
import { MAX_SLICES } from '@shared/imaging/volumes/raw-layout';
import { openImage } from '../../formats';
import { fileError } from '../../system/disk/file-errors';
import { sliceSource } from './slice-source';

/** By the numbers in their names, so that slice 10 follows slice 9. */
async function slicePaths(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((error: unknown) => {
    throw fileError(error, 'open', folder);
  });
  return names
    .filter((name) => !name.startsWith('.') && !isNamedAsDocument(name))
    .filter((name) => READABLE_EXTENSIONS.includes(extname(name).slice(1).toLowerCase()))
    .sort(new Intl.Collator('en', { numeric: true }).compare)
    .map((name) => join(folder, name));
}

function shapeOf({ width, height, format, frames }: SourceDescription): string {
  const pages = frames > 1 ? ` with ${frames} pages` : '';
  return `${width} × ${height} at ${BITS_PER_SAMPLE[format]} bits${pages}`;
}

/** The pictures in a folder as the frames of one source. They all take the first one's profile. */
export async function openSliceFolder(folder: string): Promise<PixelSource> {
  const paths = await slicePaths(folder);
  const [firstPath] = paths;
  if (firstPath === undefined || paths.length > MAX_SLICES) {
    throw new FileError(
      'unsupported',
      folder,
      (name) =>
        `Cannot open ${name} as a stack: it must hold from 1 to ${MAX_SLICES} pictures, not ${paths.length}.`,
    );
  }
  const first = await openImage(firstPath);
  await first.close();
  const { width, height, format, space } = first;
  const slice = { id: randomUUID(), width, height, format, space, opaque: false, frames: 1 };

  const load = async (index: number): Promise<Pixels> => {
    const image = await openImage(paths[index] ?? firstPath);
    try {
      if (image.sensor) {
        throw cannot('open', image.path, 'unsupported', 'a camera RAW file cannot be a slice', {
          nextStep: 'Develop the files to TIFF in a batch first.',
        });
      }
      if (shapeOf(image) !== shapeOf(slice)) {
        throw new FileError(
          'mismatch',
          image.path,
          (name) =>
            `${name} is ${shapeOf(image)}, but the slices of this stack are ${shapeOf(slice)}.`,
        );
      }
      return await image.read({ rect: rectOf(image), frame: 0, step: 1 });
    } finally {
      await image.close();
    }
  };
  return sliceSource({ ...slice, frames: paths.length }, load);
}
