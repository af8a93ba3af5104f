import { UserError } from '@shared/base/errors';

/** Dawn's binary imports MTLLogStateDescriptor, which older systems lack. */
export const LEAST_MACOS = 15;

const NEEDS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: `macOS ${LEAST_MACOS} or later`,
  win32: 'the latest Microsoft Visual C++ Redistributable',
  linux: 'glibc 2.34 and libstdc++ 12, or later',
};

/** Gives WebGPU for Node, or says what the system lacks. */
export async function loadDawn(): Promise<typeof import('webgpu')> {
  try {
    return await import('webgpu');
  } catch (cause) {
    const needs = NEEDS[process.platform];
    if (!needs || (cause as NodeJS.ErrnoException).code !== 'ERR_DLOPEN_FAILED') throw cause;
    throw new UserError('no-gpu', `Lozenge cannot load its GPU library, which needs ${needs}.`, {
      cause,
    });
  }
}
