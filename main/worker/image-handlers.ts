import { area, contains, rectOf } from '@shared/base/geometry/rect';
import { JpegDecoder } from '@shared/imaging/jpeg/decoder';
import type { PixelRequest, PixelSource, SourceDescription } from '@shared/pixels/pixel-source';
import { BYTES_PER_PIXEL, bytesOf } from '@shared/pixels/pixels';
import { MAX_BAND_BYTES } from '@shared/protocol/images';
import type { Handlers } from '@shared/protocol/responder';
import type { OutputOf } from '@shared/protocol/tables';
import type { WorkerRequests } from '@shared/protocol/worker';
import { frameRateOf } from '../jobs/open/stored-documents';
import { readImageInfo } from '../formats';
import { openingError } from '../formats/common/bytes/input-file';
import { installedFonts } from '../system/fonts/installed-fonts';
import type { OpenImages } from '../jobs/open/open-images';
import type { AssetStore } from '../storage/asset-store';
import { drawSample } from './sample-picture';

type ImageRequestName = Extract<keyof WorkerRequests, `${'images' | 'lettering'}.${string}`>;

type Decoded = OutputOf<WorkerRequests['images.decode']>;

const FIRST_PIXEL: PixelRequest = { rect: { x: 0, y: 0, width: 1, height: 1 }, frame: 0, step: 1 };

function describe(image: PixelSource): SourceDescription {
  const { id, width, height, format, space, opaque, frames, sensor, scalable, lens } = image;
  return { id, width, height, format, space, opaque, frames, sensor, scalable, lens };
}

async function readBand(image: PixelSource, request: PixelRequest): Promise<Uint8Array> {
  const { rect, step } = request;
  const { width, height } = image.sensor?.stored ?? image;
  const steps = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  if (
    !contains(rectOf(steps), rect) ||
    area(rect) * BYTES_PER_PIXEL[image.format] > MAX_BAND_BYTES
  ) {
    throw new RangeError('The band is outside the picture, or too large for one message.');
  }
  return bytesOf((await image.read(request)).data);
}

export function imageHandlers(
  assets: AssetStore,
  images: OpenImages,
): Handlers<Pick<WorkerRequests, ImageRequestName>> {
  const decode = (reference: string, name: string, windowChecks = false): Promise<Decoded> =>
    images.using(async (borrow) => {
      const checkOnGpu = (): Promise<boolean> => Promise.resolve(windowChecks);
      const image = await borrow(reference, name, { checkOnGpu });
      return {
        description: describe(image),
        fps: frameRateOf(image),
        notices: [...image.notices],
        unchecked: windowChecks && image.decoder !== undefined,
      };
    });

  return {
    async 'images.import'({ path, windowChecks }, { signal }) {
      // What is no picture, or too large a one, is refused before it is copied.
      await readImageInfo(path);
      signal.throwIfAborted();
      const reference = await assets.addFile(path);
      signal.throwIfAborted();
      return { ...(await decode(reference, path, windowChecks)), reference };
    },
    'images.decode': ({ reference, name }) => decode(reference, name),
    'images.describe': ({ reference }) =>
      images.using((borrow) => borrow(reference).then(describe)),
    'images.info': ({ reference }) =>
      images.using(async (borrow) => (await borrow(reference)).info),
    'images.scan': ({ reference }) =>
      images.using(async (borrow) => {
        const { decoder } = await borrow(reference);
        return decoder instanceof JpegDecoder ? decoder.load() : undefined;
      }),
    'images.check': ({ reference, name }) =>
      images.using(async (borrow) => {
        const image = await borrow(reference, name);
        await image.read(FIRST_PIXEL).catch(async (error: unknown) => {
          await images.release(reference);
          throw openingError(error, name);
        });
        return [...image.notices];
      }),
    'images.read': ({ reference, ...request }) =>
      images.using(async (borrow) => readBand(await borrow(reference), request)),
    async 'images.release'({ references }) {
      for (const reference of references) await images.release(reference);
    },
    'images.drawSample': drawSample,
    'lettering.families': () => installedFonts.families(),
    'lettering.family': (font) => installedFonts.family(font),
    'lettering.layout': (lettering) => installedFonts.layout(lettering),
    async 'lettering.describe'(lettering) {
      const glyphs = await installedFonts.draw(lettering);
      return { source: describe(glyphs), x: glyphs.x, y: glyphs.y, frame: glyphs.frame };
    },
    'lettering.read': async ({ lettering, ...request }) =>
      readBand(await installedFonts.draw(lettering), request),
  };
}
