import { stat } from 'node:fs/promises';
import { allLayers } from '@shared/document/layer-tree';
import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
import type { OpenOptions } from '../../formats';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import { describeExif } from '../../formats/common/metadata/describe-exif';
import { readLayered, wholeMetadata } from '../../formats/read-layered';
import { openDocumentInput } from './document-input';
import type { Input, InputInfo } from './input';

export function openLayeredInput(path: string, { signal }: OpenOptions): Promise<Input> {
  return openDocumentInput(path, async (store) => {
    const { document, notices, readMerged } = await readLayered(path, store, signal);
    // The layers can stand in for a merged picture that is damaged.
    const merged = await readMerged?.().catch((error: unknown) => {
      if (!(error instanceof DecodeError)) throw error;
      return undefined;
    });
    return { document, notices, merged };
  });
}

export async function readLayeredInfo(path: string): Promise<InputInfo> {
  const file = await readLayered(path, undefined);
  const { format, width, height, depth, colorModel, profile, resolution, document } = file;
  return {
    ...{ format, width, height, colorModel, profile, hasAlpha: true, frames: 1, unreadFrames: 0 },
    ...describeExif(await wholeMetadata(file)),
    resolution: resolution ?? null,
    bytes: (await stat(path)).size,
    depth: BITS_PER_SAMPLE[depth],
    layers: allLayers(document.layers).length,
  };
}
