import { hasDisplay } from '../main/system/runtime/launch';
import { runScript } from './run-script';
import { ensureRuntime } from './setup/electron-runtime';
import { tryForLlvmpipe } from './setup/llvmpipe';
import { ensureWindowPackages } from './setup/system-packages';

await runScript(async () => {
  await ensureRuntime();
  await tryForLlvmpipe({ again: true });
  ensureWindowPackages({ xvfb: !hasDisplay() });
  console.log('Electron and its system libraries are ready.');
});
