import { spawn, type ChildProcess } from 'node:child_process';
import { loadDawn } from '../main/system/gpu/load-dawn';
import {
  editorCommand,
  hasDisplay,
  NO_DISPLAY,
  sandboxAdvice,
} from '../main/system/runtime/launch';
import { buildTargets } from './build/build-targets';
import { ensureRuntime, tryForSoftwareAdapter } from './setup/electron-runtime';
import { tryForLlvmpipe } from './setup/llvmpipe';
import { ensureWindowPackages } from './setup/system-packages';

/** Gets all that a window needs. With no display, readies the command line and points to it. */
export async function prepareForWindow(): Promise<void> {
  if (!hasDisplay()) {
    await tryForSoftwareAdapter();
    await buildTargets(['cli', 'worker']);
    throw new Error(NO_DISPLAY);
  }
  // Without it a window would open, and nothing could be saved.
  await loadDawn();
  await ensureRuntime();
  ensureWindowPackages({ xvfb: false });
  await tryForLlvmpipe();
}

/** Starts the editor with this script's arguments. It stops when the script is told to. */
export function startEditor(
  variables: Record<string, string> = {},
  switches: string[] = [],
): ChildProcess {
  const { executable, args, env } = editorCommand([...switches, ...process.argv.slice(2)]);
  // npm moves to the project's folder, but file arguments are relative to where it was typed.
  const editor = spawn(executable, args, {
    cwd: process.env.INIT_CWD,
    env: { ...env, ...variables },
    stdio: 'inherit',
  });
  const stop = (): void => void editor.kill();
  process.once('SIGTERM', stop);
  editor.once('exit', (status) => {
    process.off('SIGTERM', stop);
    const advice = status !== 0 && sandboxAdvice();
    if (advice) console.error(`\n${advice}`);
  });
  return editor;
}
