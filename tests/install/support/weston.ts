import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { run } from '../../../scripts/setup/programs';

const OPTIONS = ['--backend=headless-backend.so', '--use-pixman', '--width=1500', '--height=1000'];

/** A Wayland desktop with no screen, as the user that `options` names. */
export async function startWeston({ xwayland, ...options }) {
  const newFolder = () => run('mktemp', ['-d', '-p', options.cwd], options).trim();
  const session = {
    XDG_RUNTIME_DIR: newFolder(),
    XDG_SESSION_TYPE: 'wayland',
    WAYLAND_DISPLAY: 'wayland-test',
    DISPLAY: undefined,
  };
  const env = { ...options.env, ...session };
  // Only with --debug does it give screenshots.
  const args = [...OPTIONS, '--debug', '--idle-time=0', `--socket=${session.WAYLAND_DISPLAY}`];
  const weston = spawn('weston', xwayland ? [...args, '--xwayland'] : args, { ...options, env });
  const exited = once(weston, 'exit');
  let printed = '';
  weston.stderr.on('data', (text) => (printed += text));
  await vi.waitFor(() => {
    session.DISPLAY = /xserver listening on display (:\d+)/.exec(printed)?.[1];
    expect(existsSync(join(session.XDG_RUNTIME_DIR, session.WAYLAND_DISPLAY)), printed).toBe(true);
    expect(session.DISPLAY !== undefined, printed).toBe(xwayland);
  }, 30_000);

  return {
    session,
    /** Gives the path of a PNG. */
    screenshot() {
      const cwd = newFolder();
      run('weston-screenshooter', [], { ...options, env, cwd });
      return join(cwd, readdirSync(cwd)[0]);
    },
    async stop() {
      weston.kill();
      await exited;
    },
  };
}
