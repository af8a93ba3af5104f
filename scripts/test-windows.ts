import { join } from 'node:path';
import { cacheFolder } from '../main/system/runtime/locations';
import { runScript } from './run-script';
import { copyProjectForWindows } from './windows/project-copy';
import { runUnderWine } from './windows/wine';

await runScript(async () => {
  // Not in the checkout, where a tool could follow Wine's link to the root of the disk.
  const folder = join(cacheFolder(), 'windows-tests');
  const project = await copyProjectForWindows(folder);
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--mode', 'windows'];
  process.exitCode = await runUnderWine(folder, project, [...vitest, ...process.argv.slice(2)]);
});
