import { execFile } from 'node:child_process';
import { app } from 'electron';
import type { DIAGNOSTIC_REQUESTS } from '@shared/protocol/diagnostics';
import type { Handlers } from '@shared/protocol/responder';
import { cliEntry, nodeExecutable } from '../../system/runtime/locations';
import type { Services } from '../services';

/** A failure is part of the report. */
function runDoctor(adapter: string | undefined, signal: AbortSignal): Promise<string> {
  const options = { env: { ...process.env, LOZENGE_ADAPTER: adapter }, windowsHide: true, signal };
  return new Promise((resolve) => {
    execFile(nodeExecutable(), [cliEntry, 'doctor'], options, (error, output, errors) => {
      resolve((output + errors).trim() || String(error));
    });
  });
}

export function diagnosticHandlers({
  gpuChoice,
  log,
}: Services): Handlers<typeof DIAGNOSTIC_REQUESTS> {
  return {
    async 'diagnostics.report'(_input, { signal }) {
      const { electron, chrome } = process.versions;
      return [
        await runDoctor(gpuChoice.adapter, signal),
        '',
        `Electron ${electron}, Chromium ${chrome}, in ${gpuChoice.mode} graphics mode`,
        `Settings: ${app.getPath('userData')}`,
        `Log: ${log.path}`,
      ].join('\n');
    },
  };
}
