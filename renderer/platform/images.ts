import { LRUCache } from 'lru-cache';
import { cutAlongGrid, rectOf, translate } from '@shared/base/geometry/rect';
import type { PixelRequest, PixelSource, SourceDescription } from '@shared/pixels/pixel-source';
import { allocatePixels, BYTES_PER_PIXEL, bytesOf, type Pixels } from '@shared/pixels/pixels';
import { onlyLettering, type Fonts } from '@shared/imaging/lettering/lettering';
import type { LoadedFile } from '@shared/operations/declaring/parameters';
import type { Resources } from '@shared/planning/resources';
import { MAX_BAND_BYTES } from '@shared/protocol/images';
import { host } from './bridge';

const LETTERINGS_KEPT = 2000;

const sources = new Map<string, Promise<PixelSource>>();
const files = new Map<string, Promise<LoadedFile>>();

/** Keeps what `load` gives, unless it fails. */
function remembered<Value>(
  known: Map<string, Promise<Value>>,
  reference: string,
  load: () => Promise<Value>,
): Promise<Value> {
  const value = known.get(reference) ?? load();
  known.set(reference, value);
  value.catch(() => known.delete(reference));
  return value;
}

function remoteSource(
  description: SourceDescription,
  readBand: (request: PixelRequest) => Promise<Uint8Array>,
): PixelSource {
  const read = async ({ rect, frame, step }: PixelRequest): Promise<Pixels> => {
    const pixels = allocatePixels(rect, description.format);
    const rowBytes = rect.width * BYTES_PER_PIXEL[description.format];
    const bandSize = { width: rect.width, height: Math.floor(MAX_BAND_BYTES / rowBytes) };
    for (const band of cutAlongGrid(rectOf(rect), bandSize)) {
      const request = { rect: translate(band, rect.x, rect.y), frame, step };
      bytesOf(pixels.data).set(await readBand(request), band.y * rowBytes);
    }
    return pixels;
  };
  return { ...description, read };
}

function assetSource(reference: string, description: SourceDescription): PixelSource {
  return remoteSource(description, (request) =>
    host.request('images.read', { reference, ...request }),
  );
}

const letterings = new LRUCache<string, PixelSource>({ max: LETTERINGS_KEPT });
let families: readonly string[] | undefined;

const fonts: Fonts = {
  families: async () => (families ??= await host.request('lettering.families', undefined)),
  async draw(given) {
    const lettering = onlyLettering(given);
    const key = JSON.stringify(lettering);
    const source =
      letterings.get(key) ??
      remoteSource(await host.request('lettering.describe', lettering), (request) =>
        host.request('lettering.read', { lettering, ...request }),
      );
    letterings.set(key, source);
    return source;
  },
};

/** Resolves asset references, for a `Planner`. Pixels come from the worker as they are needed. */
export const resources: Resources = {
  fonts,
  image: (reference) =>
    remembered(sources, reference, async () =>
      assetSource(reference, await host.request('images.describe', { reference })),
    ),
  file: (reference) =>
    remembered(files, reference, async () => ({
      id: reference,
      ...(await host.request('files.readAsset', { reference })),
    })),
};

/** Saves `resources` from asking for a description that has come with an import. */
export function rememberImage(reference: string, description: SourceDescription): void {
  if (!sources.has(reference))
    sources.set(reference, Promise.resolve(assetSource(reference, description)));
}
