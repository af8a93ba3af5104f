import { copyFile, stat } from 'node:fs/promises';
import type { Notice } from '@shared/base/notices';
import { allLayers } from '@shared/document/layer-tree';
import { showsItsSource } from '@shared/document/unedited';
import type { LayeredFormat } from '@shared/files/formats/formats';
import { BITS_PER_SAMPLE } from '@shared/pixels/pixels';
import type { OpenOptions } from '../formats';
import { describeExif } from '../formats/common/metadata/describe-exif';
import { readLayered } from '../formats/read-layered';
import { prepareLayered } from './write/write-layered';
import type { ExportResult } from './write';
import { checkLosses } from './write/losses';
import { writeAtomically } from '../system/disk/atomic-write';
import { openDocumentInput } from './open/document-input';
import type { Input, InputInfo } from './open/input';
import type { Renderer, RenderOptions, RenderOutput } from './renderer';

const MERGED: Notice = {
  code: 'layers-changed',
  message: 'The layers were merged, since the edits apply to the whole picture.',
};

export function openLayeredInput(path: string, { signal }: OpenOptions): Promise<Input> {
  return openDocumentInput(path, (store) => readLayered(path, store, signal));
}

export async function readLayeredInfo(path: string): Promise<InputInfo> {
  const {
    format,
    width,
    height,
    depth,
    colorModel,
    profile,
    resolution,
    metadata = {},
    document,
  } = await readLayered(path, undefined);
  return {
    ...{ format, width, height, colorModel, profile, hasAlpha: true, frames: 1, unreadFrames: 0 },
    ...describeExif(metadata),
    resolution: resolution ?? null,
    bytes: (await stat(path)).size,
    depth: BITS_PER_SAMPLE[depth],
    layers: allLayers(document.layers).length,
  };
}

/** Keeps the input's layers if there are no edits. Edits work on the whole picture, so they flatten it. */
export async function writeAsLayers(
  renderer: Renderer,
  input: Input,
  { operations, ...output }: RenderOutput & { readonly format: LayeredFormat },
  controls: RenderOptions,
): Promise<ExportResult> {
  const { document, original, frames } = input;
  const { path, options, replacesOriginal } = output;
  const kept = operations.length === 0 ? document : undefined;
  if (kept && input.path && replacesOriginal && (options.metadata ?? 'keep') === 'keep') {
    const source = input.path;
    await writeAtomically(path, (temporary) => copyFile(source, temporary), output);
    const { width, height } = await renderer.plan(input, []);
    return {
      width,
      height,
      paths: [path],
      bytes: (await stat(path)).size,
      notices: [],
      whole: true,
    };
  }
  const contents =
    kept ?? (await renderer.plan(input, operations, { frame: 0, frames }, controls.signal));
  const prepared = await prepareLayered({
    ...{ ...output, ...controls, original, frames, contents },
    replaces: replacesOriginal ? original : undefined,
    planner: input.plannerFor?.(renderer.engine) ?? renderer.planner,
  });
  const merged = kept || !document || showsItsSource(document) ? [] : [MERGED];
  const losses = [...input.notices, ...merged, ...prepared.losses];
  checkLosses({ path, options, replaces: replacesOriginal }, losses);
  const result = await prepared.write();
  return { ...result, notices: [...result.notices, ...merged] };
}
