import { stat } from 'node:fs/promises';
import { allLayers } from '@shared/document/layer-tree';
import { showsItsSource } from '@shared/export/unedited';
import type { LayeredFormatName } from '@shared/export/layered-formats';
import { BITS_PER_SAMPLE } from '@shared/image/pixels';
import type { OpenOptions } from '../codecs';
import { readLayered } from '../exchange/read-layered';
import { writeLayered } from '../exchange/write-layered';
import type { ExportResult } from '../export';
import { openDocumentInput } from './document-input';
import type { Input, InputInfo } from './input';
import type { Renderer, RenderOptions, RenderOutput } from './renderer';

export function openLayeredInput(path: string, { signal }: OpenOptions): Promise<Input> {
  return openDocumentInput(path, (store) => readLayered(path, store, signal));
}

export async function readLayeredInfo(path: string): Promise<InputInfo> {
  const { format, width, height, depth, colorModel, profile, resolution, document } =
    await readLayered(path, undefined);
  return {
    ...{ format, width, height, colorModel, profile, hasAlpha: true, frames: 1, unreadFrames: 0 },
    ...{ camera: null, dateTaken: null, hasLocation: false, resolution: resolution ?? null },
    bytes: (await stat(path)).size,
    depth: BITS_PER_SAMPLE[depth],
    layers: allLayers(document.layers).length,
  };
}

/** Keeps the input's layers if there are no edits. Edits work on the whole picture, so they flatten it. */
export async function writeAsLayers(
  renderer: Renderer,
  input: Input,
  { operations, ...output }: RenderOutput & { readonly format: LayeredFormatName },
  controls: RenderOptions,
): Promise<ExportResult> {
  const { document, original, frames } = input;
  const kept = operations.length === 0 ? document : undefined;
  const result = await writeLayered({
    ...{ ...output, ...controls, original, frames },
    planner: input.plannerFor?.(renderer.engine) ?? renderer.planner,
    contents:
      kept ?? (await renderer.plan(input, operations, { frame: 0, frames }, controls.signal)),
  });
  if (kept || !document || showsItsSource(document)) return result;
  return {
    ...result,
    notices: [
      ...result.notices,
      'The layers were merged, since the edits apply to the whole picture.',
    ],
  };
}
