import { hasDisplay } from '../main/system/runtime/launch';
import { runScript } from './run-script';
import { ensureRuntime } from './setup/electron-runtime';
import { ensureWindowPackages } from './setup/system-packages';

await runScript(async () => {
  await ensureRuntime();
  ensureWindowPackages({ xvfb: !hasDisplay() });
  console.log('Electron and its system libraries are ready.');
});
