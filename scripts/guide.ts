import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { projectRoot } from '../main/system/runtime/locations';

// The tests of the guide's jobs take its screenshots, so that those show what really happens.
const vitest = join(projectRoot, 'node_modules', 'vitest', 'vitest.mjs');
const tests = ['jobs', 'day', 'catalogue', 'poster'].map((name) => `tests/app/${name}.test.ts`);
const { status } = spawnSync(process.execPath, [vitest, 'run', ...tests], {
  cwd: projectRoot,
  env: { ...process.env, LOZENGE_SCREENSHOTS: join(projectRoot, 'docs', 'images', 'guide') },
  stdio: 'inherit',
});
process.exitCode = status ?? 1;
