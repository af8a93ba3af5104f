import { onTestFinished, vi } from 'vitest';

/** Modules that are imported after this see that system, until the test ends. */
export function runOn(platform, variables = {}) {
  vi.resetModules();
  const system = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => {
    system.mockRestore();
    vi.unstubAllEnvs();
  });
}
