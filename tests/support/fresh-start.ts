// Runs before each test file in a worker that is kept for the next. Starting a process and loading
// the packages takes longer than most files' tests, so only the project's own modules start afresh.
import { afterAll, vi } from 'vitest';

// There is no public way to forget every `vi.mock`.
globalThis.__vitest_mocker__.reset();
vi.resetModules();

const variables = { ...process.env };

afterAll(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env)) {
    if (!(name in variables)) Reflect.deleteProperty(process.env, name);
  }
  Object.assign(process.env, variables);
});
