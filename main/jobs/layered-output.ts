import { copyFile, stat } from 'node:fs/promises';
import { Notices, type Notice } from '@shared/base/notices';
import { showsItsSource } from '@shared/document/unedited';
import type { LayeredFormat } from '@shared/files/formats/formats';
import { addsMetadata } from '@shared/files/output/credits';
import { apartFromLayers } from '../formats/common/layers/losses';
import { writeAtomically } from '../system/disk/atomic-write';
import type { Conversion } from './conversion';
import { planInput } from './open/input';
import { restoresOriginal } from './restoring';
import type { ExportResult } from './write/request';
import { checkLosses } from './write/losses';
import { prepareLayered, type PreparedLayers } from './write/write-layered';

const MERGED: Notice = {
  code: 'layers-changed',
  message: 'The layers were merged, since the edits apply to the whole picture.',
};

/** Keeps the input's layers if there are no edits. Edits work on the whole picture, so they flatten it. */
async function prepare(conversion: Conversion, format: LayeredFormat): Promise<PreparedLayers> {
  const { planner, input, output, notices, signal, onProgress } = conversion;
  const { original, frames } = input;
  const planning = { moment: { frame: 0, frames }, fields: output.fields, signal, notices };
  const document = (await input.template?.documentFor(planner.engine, planning)) ?? input.document;
  const { operations, replaces } = output;
  const kept = operations.length === 0 ? document : undefined;
  const restores = restoresOriginal(input, output, format);
  const unread = replaces?.unread ?? [];
  const prepared = await prepareLayered({
    ...{ ...output, format, original, frames, signal, onProgress },
    contents: kept ?? (await planInput(planner, input, operations, planning)),
    readAsset: restores ? input.readAsset : undefined,
    planner: input.plannerFor?.(planner.engine) ?? planner,
  });
  const merged = kept || !document || showsItsSource(document) ? [] : [MERGED];
  return {
    losses: [
      ...new Notices([
        ...(restores ? apartFromLayers(unread) : unread),
        ...merged,
        ...prepared.losses,
      ]),
    ],
    async write() {
      const result = await prepared.write();
      return { ...result, notices: [...result.notices, ...merged] };
    },
  };
}

async function copyAsItIs(source: string, conversion: Conversion): Promise<ExportResult> {
  const { planner, input, output } = conversion;
  await writeAtomically(output.path, (temporary) => copyFile(source, temporary), output);
  const { width, height } = await planInput(planner, input);
  const { size: bytes } = await stat(output.path);
  return { width, height, bytes, paths: [output.path], notices: [], whole: true };
}

export async function lossesOfLayered(
  conversion: Conversion,
  format: LayeredFormat,
): Promise<readonly Notice[]> {
  return (await prepare(conversion, format)).losses;
}

export async function writeLayered(
  conversion: Conversion,
  format: LayeredFormat,
): Promise<ExportResult> {
  const { input, output } = conversion;
  const { operations, options, replaces } = output;
  const unchanged = operations.length === 0 && (options.metadata ?? 'keep') === 'keep';
  if (unchanged && !addsMetadata(options) && replaces && input.path && !input.template)
    return copyAsItIs(input.path, conversion);
  if (options.neverLarger)
    conversion.notices.add('option-ignored', `The size of a ${format.title} file is not limited.`);
  const prepared = await prepare(conversion, format);
  checkLosses(output, prepared.losses);
  return prepared.write();
}
