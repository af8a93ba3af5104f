import type { Notice } from '@shared/base/notices';
import { showsItsSource } from '@shared/document/unedited';
import { isAnimated } from '@shared/operations/declaring/keyframes';
import { anyJoinsSlices } from '@shared/operations/registry';
import type { Conversion, Rendition } from './conversion';
import { planInput } from './open/input';
import { exportImage, lossesOfExport } from './write';
import {
  frameOf,
  type EncodeRequest,
  type ExportRequest,
  type ExportResult,
} from './write/request';

const NOT_ANIMATED: Notice = {
  code: 'not-animated',
  message: 'There is one frame, so values that change keep their first.',
  nextStep: { command: 'See --frames.' },
};

export function encodeRequestOf(conversion: Conversion<Rendition>): EncodeRequest {
  const { planner, renders, input, output, notices, signal, onProgress } = conversion;
  const { operations, options, fields, frame: only } = output;
  const file = input.template?.photo ?? input;
  const frames = options.frames ?? (anyJoinsSlices(operations) ? 1 : input.frames);
  return {
    ...{ engine: planner.engine, renders, signal, onProgress },
    async picture(index) {
      const moment = { frame: only ?? index, frames };
      return frameOf(
        await planInput(planner, input, operations, { moment, signal, notices, fields }),
      );
    },
    frames: only === undefined ? frames : 1,
    original: input.original,
    source: file.document && !file.sidecar ? undefined : file.original?.info.format,
    sourcePath: input.path,
    unedited: operations.length === 0 && (!input.document || showsItsSource(input.document)),
    options: input.fps === undefined ? options : { fps: input.fps, ...options },
  };
}

function exportRequestOf(conversion: Conversion): ExportRequest {
  const { path, overwrite, replaces } = conversion.output;
  return { ...encodeRequestOf(conversion), path, overwrite, replaces: replaces?.picture };
}

export function lossesOfFlat(conversion: Conversion): Promise<readonly Notice[]> {
  return lossesOfExport(exportRequestOf(conversion));
}

export async function writeFlat(conversion: Conversion): Promise<ExportResult> {
  const request = exportRequestOf(conversion);
  const result = await exportImage(request);
  const animated = conversion.output.operations.some(({ values }) =>
    Object.values(values).some(isAnimated),
  );
  const stilled = animated && request.frames === 1;
  return stilled ? { ...result, notices: [...result.notices, NOT_ANIMATED] } : result;
}
