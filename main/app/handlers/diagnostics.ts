import { execFile } from 'node:child_process';
import { app } from 'electron';
import type { DIAGNOSTIC_REQUESTS } from '@shared/protocol/diagnostics';
import type { Handlers } from '@shared/protocol/responder';
import { cliEntry, nodeExecutable } from '../../system/runtime/locations';
import type { Services } from '../services';

/** A failure is part of the report. */
function runDoctor(env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<string> {
  const options = { env, windowsHide: true, signal };
  return new Promise((resolve) => {
    execFile(nodeExecutable(), [cliEntry, 'doctor'], options, (error, output, errors) => {
      resolve((output + errors).trim() || String(error));
    });
  });
}

export function diagnosticHandlers({
  gpuChoice,
  processing,
  log,
}: Services): Handlers<typeof DIAGNOSTIC_REQUESTS> {
  return {
    async 'diagnostics.report'(_input, { signal }) {
      const { electron, chrome } = process.versions;
      return [
        await runDoctor(processing.env, signal),
        '',
        `Electron ${electron}, Chromium ${chrome}, in ${gpuChoice.mode} graphics mode`,
        `Settings: ${app.getPath('userData')}`,
        `Log: ${log.path}`,
      ].join('\n');
    },
  };
}
