import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';

const STANDARD_ERROR = 2;

type Quietly = <Result>(action: () => Result) => Result;

const aloud: Quietly = (action) => action();

async function load(): Promise<Quietly> {
  // Node cannot duplicate a file descriptor.
  const libc = (await import('koffi')).default.load(null);
  const dup = libc.func('int dup(int)') as (from: number) => number;
  const dup2 = libc.func('int dup2(int, int)') as (from: number, to: number) => number;
  return (action) => {
    const nowhere = openSync(devNull, 'w');
    const saved = dup(STANDARD_ERROR);
    if (saved >= 0) dup2(nowhere, STANDARD_ERROR);
    closeSync(nowhere);
    try {
      return action();
    } finally {
      if (saved >= 0) {
        dup2(saved, STANDARD_ERROR);
        closeSync(saved);
      }
    }
  };
}

let loading: Promise<Quietly> | undefined;

/**
 * Gives a function that runs another with standard error shut. Dawn and Mesa print harmless warnings
 * straight to it as they look for Vulkan drivers, and have no setting against that.
 */
export function loadQuietly(): Promise<Quietly> {
  if (process.platform !== 'linux' || process.env.LOZENGE_DEBUG) return Promise.resolve(aloud);
  return (loading ??= load().catch(() => aloud));
}
