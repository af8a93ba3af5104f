import { stat } from 'node:fs/promises';
import { Notices, type Notice } from '@shared/base/notices';
import type { Document } from '@shared/document/document';
import type { Layer } from '@shared/document/layer';
import type { LayeredFormat } from '@shared/files/formats/formats';
import { LOCATION_REMOVED } from '@shared/files/output/losses';
import { sizeOf } from '@shared/base/geometry/rect';
import { compositeDocument } from '@shared/planning/layers/plan-document';
import { LayerPlanner } from '@shared/planning/layers/layer-planner';
import type { Plan } from '@shared/imaging/plans/plan';
import type { Planner } from '@shared/planning/planner';
import type { ExportRequest, ExportResult } from './request';
import { cleanEmbedded } from '../../formats/embedded-files';
import { allowsLocation, metadataPolicy, type PolicyRequest } from './metadata-policy';
import { outputMetadata } from '../../formats/common/codec/output-metadata';
import { writeAtomically } from '../../system/disk/atomic-write';
import { Losses } from '../../formats/common/layers/losses';
import { codecOf } from '../../formats/codecs';
import { flatLayers, Translator, type Outgoing } from '../../formats/common/layers/outgoing';
import { checkReadable } from '../../formats/read-layered';
import { encodeImage } from '.';
import type { AssetReader, Writing } from '../../formats/common/layers/writing';

interface LayeredRequest extends Pick<
  ExportRequest,
  'path' | 'overwrite' | 'original' | 'options' | 'signal' | 'onProgress'
> {
  readonly format: LayeredFormat;
  /** It can load the document's assets. */
  readonly planner: Planner;
  /** A plan becomes the only layer. */
  readonly contents: Document | Plan;
  /** Absent if nothing of the document's own file is to be put back. */
  readonly readAsset?: AssetReader | undefined;
  readonly frames: number;
  readonly replaces?: PolicyRequest['replaces'];
}

function countPictures(layers: readonly Outgoing[]): number {
  return layers.reduce(
    (sum, { pixels, layers = [] }) => sum + (pixels ? 1 : countPictures(layers)),
    0,
  );
}

async function translate(
  request: LayeredRequest,
  losses: Losses,
): Promise<Pick<Writing, 'merged' | 'layers' | 'restorer' | 'tile'>> {
  const { format, planner, contents, frames, signal, readAsset: read } = request;
  if ('at' in contents) {
    return {
      merged: contents,
      layers: flatLayers(contents),
      tile: ({ source }) => planner.reference(source),
    };
  }
  const layerPlanner = new LayerPlanner(planner, contents, {
    moment: { frame: 0, frames },
    signal,
  });
  const merged = await compositeDocument(layerPlanner);
  const codec = codecOf(format);
  const clean = allowsLocation(request) ? undefined : cleanEmbedded;
  const restorer = read && (await codec.restorer?.(contents, merged, { read, clean }));
  const isIntact = (layer: Layer): boolean => restorer?.isIntact(layer) ?? false;
  const translator = new Translator(
    format,
    codec.adjustment,
    planner,
    layerPlanner,
    merged,
    losses,
    isIntact,
  );
  const layers = await translator.list(contents.layers);
  restorer?.noteLosses(layers, losses);
  return { merged, layers, restorer, tile: (pattern) => layerPlanner.tile(pattern) };
}

export interface PreparedLayers {
  /** Sentences about what will be rasterised or left out. */
  readonly losses: readonly Notice[];
  /** Writes atomically. */
  write(): Promise<ExportResult>;
}

export async function prepareLayered(request: LayeredRequest): Promise<PreparedLayers> {
  const { format, path, original, options, signal, onProgress } = request;
  const losses = new Losses();
  const { merged, layers, restorer, tile } = await translate(request, losses);
  if (request.frames > 1)
    losses.include([{ code: 'frames-dropped', message: 'Only the first frame was written.' }]);

  const { space, depth: samples } = merged.at(0);
  const notices = new Notices();
  const remarks = new Notices();
  const policy = metadataPolicy(request, remarks);
  const metadata = outputMetadata(
    { ...sizeOf(merged), axes: merged.axes, format, space, samples, original, policy, options },
    notices,
  );
  if (options.depth ?? options.profile ?? options.toSrgb)
    notices.add('option-ignored', 'Layers keep their own depth and profile.');

  const pictures = countPictures(layers) + 1;
  let done = 0;
  const { engine } = request.planner;
  const writing: Writing = {
    ...{ path, engine, merged, layers, metadata, losses, restorer, tile, signal },
    encodePng: (picture) =>
      encodeImage({
        ...{ engine, original, signal, frames: 1, unedited: false },
        picture: () => Promise.resolve(picture),
        options: { format: 'png', metadata: 'strip' },
        // Krita asks about each 16-bit layer that has no profile, and suggests a linear one.
        statesDeepSrgb: true,
      }),
    onPicture: () => onProgress?.(++done / pictures),
  };
  let bytes = 0;
  const write = async (temporary: string): Promise<void> => {
    await codecOf(format).write(temporary, writing);
    await checkReadable(temporary, request);
    bytes = (await stat(temporary)).size;
  };
  return {
    losses: [...losses.notices, ...notices],
    async write() {
      await writeAtomically(path, write, request);
      if (restorer?.removedLocation && !options.metadata) remarks.include(LOCATION_REMOVED);
      const all = [...losses.notices, ...notices, ...remarks];
      const flattened = losses.notices.length > 0;
      return { ...sizeOf(merged), paths: [path], bytes, notices: all, flattened };
    },
  };
}
