import { spawn } from 'node:child_process';
import { app } from 'electron';

/**
 * Its input ends when this process does, and only then does it become the new editor. It closes the
 * descriptors that Chromium leaves open, which would keep the old window and GPU process alive.
 */
const AFTER_EXIT = `
  for path in /proc/self/fd/*; do
    number=\${path##*/}
    ((number > 2)) && exec {number}>&-
  done
  read -r
  exec "$@" </dev/null`;

/** An AppImage's files go when it exits. The variables may also be those of another program. */
function ownExecutable(): string {
  const { APPIMAGE, APPDIR } = process.env;
  return APPIMAGE && APPDIR && process.execPath.startsWith(APPDIR) ? APPIMAGE : process.execPath;
}

/** Exits, and starts the editor again with these arguments. */
export function restart(args: string[]): void {
  if (process.platform === 'linux') {
    // What `app.relaunch` starts may gain no privileges, so the setuid sandbox would refuse to run.
    app.releaseSingleInstanceLock();
    spawn('bash', ['--norc', '-c', AFTER_EXIT, 'bash', ownExecutable(), ...args], {
      detached: true,
      stdio: ['pipe', 'inherit', 'inherit'],
    });
  } else {
    app.relaunch({ args });
  }
  app.exit();
}
