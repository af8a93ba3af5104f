import { LRUCache } from 'lru-cache';
import { concurrently } from '@shared/base/async/concurrently';
import { cutAlongGrid, rectOf, translate } from '@shared/base/geometry/rect';
import type { Engine } from '@shared/engine/engine';
import { decoderFor, type DecodableSource } from '@shared/engine/tile-decoder';
import { JpegDecoder } from '@shared/imaging/jpeg/decoder';
import type { PixelRequest, PixelSource, SourceDescription } from '@shared/pixels/pixel-source';
import { allocatePixels, BYTES_PER_PIXEL, bytesOf } from '@shared/pixels/pixels';
import { onlyLettering, type Fonts, type Glyphs } from '@shared/imaging/lettering/lettering';
import type { LoadedFile } from '@shared/operations/declaring/parameters';
import type { Resources } from '@shared/planning/resources';
import type { ImportedFile } from '@shared/protocol/files';
import { host } from './bridge';

/** A band passes through three processes, and each can work on one while the next has another. */
const BAND_BYTES = 2 ** 20;
const BANDS_AT_ONCE = 8;
const LETTERINGS_KEPT = 2000;

const sources = new Map<string, Promise<DecodableSource>>();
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
  const read: PixelSource['read'] = async ({ rect, frame, step }, spare) => {
    const pixels = allocatePixels(rect, description.format, spare);
    const rowBytes = rect.width * BYTES_PER_PIXEL[description.format];
    const bandSize = { width: rect.width, height: Math.ceil(BAND_BYTES / rowBytes) };
    const bands = cutAlongGrid(rectOf(rect), bandSize);
    await concurrently(bands, BANDS_AT_ONCE, async (band) => {
      const request = { rect: translate(band, rect.x, rect.y), frame, step };
      bytesOf(pixels.data).set(await readBand(request), band.y * rowBytes);
    });
    return pixels;
  };
  return { ...description, read };
}

function assetSource(reference: string, description: SourceDescription): DecodableSource {
  return {
    ...remoteSource(description, (request) =>
      host.request('images.read', { reference, ...request }),
    ),
    decoder: new JpegDecoder(() => host.request('images.scan', { reference })),
  };
}

const letterings = new LRUCache<string, Glyphs>({ max: LETTERINGS_KEPT });
let families: readonly string[] | undefined;

const fonts: Fonts = {
  families: async () => (families ??= await host.request('lettering.families', undefined)),
  family: (font) => host.request('lettering.family', font),
  layout: (lettering) => host.request('lettering.layout', onlyLettering(lettering)),
  async draw(given) {
    const lettering = onlyLettering(given);
    const key = JSON.stringify(lettering);
    const known = letterings.get(key);
    if (known) return known;
    const { source, ...place } = await host.request('lettering.describe', lettering);
    const read = (request: PixelRequest): Promise<Uint8Array> =>
      host.request('lettering.read', { lettering, ...request });
    const glyphs = { ...remoteSource(source, read), ...place };
    letterings.set(key, glyphs);
    return glyphs;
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

let checker: Engine | undefined;

/** Names the engine that may vouch for imported JPEGs, so that the worker need not decode them. */
export function checkImagesOn(engine: Engine): void {
  checker = engine.settings.codecPixels < Infinity ? engine : undefined;
}

async function isSoundOnGpu(source: DecodableSource, signal?: AbortSignal): Promise<boolean> {
  // If the GPU fails meanwhile, the worker still has its say.
  return (
    (checker &&
      (await decoderFor(checker, source)
        ?.check(checker, signal)
        .catch(() => false))) ??
    false
  );
}

/** Brings a chosen file into the asset store. It is refused here if it is damaged. */
export async function importFile(
  request: { readonly grant: string; readonly asDocument: boolean | undefined },
  signal?: AbortSignal,
): Promise<ImportedFile> {
  const windowChecks = checker !== undefined;
  const image = await host.request('files.import', { ...request, windowChecks }, { signal });
  const { reference, description, name } = image;
  // That saves `resources` from asking for the description.
  const source = await remembered(sources, reference, async () =>
    assetSource(reference, description),
  );
  if (!image.unchecked || (await isSoundOnGpu(source, signal))) return image;
  return { ...image, notices: await host.request('images.check', { reference, name }, { signal }) };
}
