import type { Notice } from '@shared/base/notices';
import { intersect, rectOf, sameSize } from '@shared/base/geometry/rect';
import type { DecodableSource } from '@shared/engine/tile-decoder';
import type { ImageInfo } from '@shared/files/formats/image-info';
import type { PixelRequest, PixelSource } from '@shared/pixels/pixel-source';
import { allocatePixels, type Pixels } from '@shared/pixels/pixels';
import { developedSize } from '@shared/pixels/sensor';
import type { Header, Timing } from './header';
import { knownLens } from '../lenses/profile';
import type { Metadata } from '../metadata/metadata';
import { closeAll, type Raster } from '../rasters/raster';

/** A decoded file. It no longer depends on the file, and holds memory or disk until it is closed. */
export interface OpenedImage extends DecodableSource {
  readonly path: string;
  /** Of the very bytes that were decoded, if the file was read in one go. */
  readonly sha256?: string;
  readonly info: ImageInfo;
  readonly metadata: Metadata;
  /** Present for an animation; the pages of a TIFF have none. */
  readonly timing: Timing | undefined;
  /** Sentences for the user about what reading left out. */
  readonly notices: readonly Notice[];
  /** The file's own bytes, if its format can be written again without compressing them again. */
  readonly compressed: Buffer | undefined;
  /**
   * The source to edit for one frame. That is the image itself, unless its pages differ in size:
   * then the image is a canvas that holds the largest, and this is the page at its own size.
   */
  page(frame: number): PixelSource;
  close(): Promise<void>;
}

/** What lies beyond a small page is transparent. */
async function readPadded(
  raster: Raster,
  request: PixelRequest,
  spare?: ArrayBuffer,
): Promise<Pixels> {
  const { rect, step } = request;
  const steps = { width: Math.ceil(raster.width / step), height: Math.ceil(raster.height / step) };
  const inside = intersect(rect, rectOf(steps));
  if (inside && sameSize(inside, rect)) return raster.read(request, spare);
  const padded = allocatePixels(rect, raster.format);
  if (!inside) return padded;
  const { data } = await raster.read({ ...request, rect: inside });
  const stride = inside.width * 4;
  for (let y = 0; y < inside.height; y++) {
    padded.data.set(data.subarray(y * stride, (y + 1) * stride), y * rect.width * 4);
  }
  return padded;
}

export function openedImage(
  file: Pick<OpenedImage, 'id' | 'path' | 'sha256' | 'info' | 'compressed'>,
  { format, space, hasAlpha, metadata, timing, notices, lens }: Header,
  rasters: readonly Raster[],
): OpenedImage {
  const frames = rasters.flatMap((raster) =>
    Array.from({ length: raster.frames }, (_, frame) => ({ raster, frame })),
  );
  const canvas = {
    width: rasters.reduce((widest, { width }) => Math.max(widest, width), 0),
    height: rasters.reduce((tallest, { height }) => Math.max(tallest, height), 0),
  };
  const even = rasters.every((raster) => sameSize(raster, canvas));
  const locate = (index: number): (typeof frames)[number] => {
    const found = frames[index % frames.length];
    if (!found) throw new RangeError(`There is no frame ${index}.`);
    return found;
  };

  const sensor = rasters[0]?.sensor;
  let found: Pick<OpenedImage, 'lens'> | undefined;

  const image: OpenedImage = {
    ...file,
    ...(sensor ? developedSize(sensor) : canvas),
    sensor,
    // Looked up only when it is wanted.
    get lens() {
      return lens ?? (found ??= { lens: knownLens(metadata, sensor) }).lens;
    },
    format,
    space,
    opaque: even && !hasAlpha,
    frames: frames.length,
    decoder: frames.length === 1 ? locate(0).raster.decoder : undefined,
    metadata,
    timing,
    notices,
    read(request, spare) {
      const { raster, frame } = locate(request.frame);
      return readPadded(raster, { ...request, frame }, spare);
    },
    page(index) {
      if (even) return image;
      const { raster, frame } = locate(index);
      return {
        id: `${file.id}-page-${index % frames.length}`,
        width: raster.width,
        height: raster.height,
        format,
        space,
        opaque: !hasAlpha,
        frames: 1,
        read: (request, spare) => raster.read({ ...request, frame }, spare),
      };
    },
    close: () => closeAll(rasters),
  };
  return image;
}
