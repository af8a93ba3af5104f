import { LRUCache } from 'lru-cache';
import { cutAlongGrid, rectOf, type Size } from '@shared/base/geometry/rect';
import { UserError } from '@shared/base/errors';
import { DecodeError } from '../common/bytes/decode-error';
import { buildRaster, DiskRaster, fitsInMemory, memoryRaster } from '../common/rasters/raster';
import type { Raster, RasterShape } from '../common/rasters/raster';
import type { PdfDocument } from './pdfium';

const PAGES_KEPT = 2;
const BAND_PIXELS = 2 ** 24;

async function draw(document: PdfDocument, index: number, shape: RasterShape): Promise<Raster> {
  if (fitsInMemory(shape)) return memoryRaster(shape, document.render(index, shape, rectOf(shape)));
  const band = { width: shape.width, height: Math.ceil(BAND_PIXELS / shape.width) };
  return buildRaster(DiskRaster.create(shape), async (raster) => {
    await raster.seal();
    for (const rect of cutAlongGrid(rectOf(shape), band))
      await raster.write(rect.y, document.render(index, shape, rect));
  });
}

/** A page is drawn when it is read, so a long document opens at once, and takes the room of a short one. */
export function pageRasters(document: PdfDocument, sizes: readonly Size[]): Raster[] {
  const recent = new LRUCache<number, Promise<Raster>>({ max: PAGES_KEPT });
  return sizes.map((size, index): Raster => {
    const shape = { ...size, format: 'u8', frames: 1 } as const;
    let onDisk: Promise<Raster> | undefined;
    function drawn(): Promise<Raster> {
      const page =
        onDisk ??
        recent.get(index) ??
        draw(document, index, shape).catch((error: unknown) => {
          if (!(error instanceof DecodeError)) throw error;
          throw new UserError(error.code, `Page ${index + 1} cannot be drawn: ${error.message}.`);
        });
      if (fitsInMemory(shape)) recent.set(index, page);
      else onDisk = page;
      return page;
    }
    return {
      ...shape,
      read: async (request, spare) => (await drawn()).read(request, spare),
      write: () => Promise.reject(new Error('The page of a PDF cannot be written to.')),
      toVips: () => Promise.reject(new Error('The page of a PDF is sealed.')),
      seal: () => Promise.resolve(),
      close: async () => (await onDisk?.catch(() => undefined))?.close(),
    };
  });
}
