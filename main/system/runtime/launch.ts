import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { quote } from '../../../shared/base/shell';
import {
  electronExecutable,
  electronFolder,
  isPackaged,
  nodeExecutable,
  projectRoot,
} from './locations';

interface EditorCommand {
  executable: string;
  args: string[];
  env: Record<string, string>;
}

/** The switches that Electron must be started with, whichever GPU it goes on to use. */
export function baseElectronSwitches(): string[] {
  // Chromium refuses to start its sandbox as root.
  const asRoot = process.getuid?.() === 0;
  return ['--disable-background-networking', ...(asRoot ? ['--no-sandbox'] : [])];
}

/** How to start the editor from plain Node, passing it `editorArguments`. */
export function editorCommand(editorArguments: readonly string[] = []): EditorCommand {
  const env: Record<string, string> = { LOZENGE_NODE: nodeExecutable() };
  for (const [name, value] of Object.entries(process.env)) {
    // Terminals inside other Electron apps set this, and it would start Node in place of a window.
    if (value !== undefined && name !== 'ELECTRON_RUN_AS_NODE') env[name] = value;
  }
  return {
    executable: electronExecutable(),
    args: [...baseElectronSwitches(), ...(isPackaged ? [] : [projectRoot]), ...editorArguments],
    env,
  };
}

const SETUID = 0o4000;

/** What to tell a user whose editor has failed, if Chromium has no way to start its sandbox. */
export function sandboxAdvice(): string | undefined {
  if (process.platform !== 'linux' || process.getuid?.() === 0) return undefined;
  const helper = join(electronFolder(), 'chrome-sandbox');
  const file = statSync(helper, { throwIfNoEntry: false });
  if (!file || (file.uid === 0 && file.mode & SETUID)) return undefined;
  // Ubuntu lets a user make the namespace, and refuses only the mapping.
  const { status } = spawnSync('unshare', ['--user', '--map-root-user', 'true']);
  if (!status) return undefined;
  const path = quote(helper, 'posix');
  return `This system does not let programs make a sandbox, so the editor needs its helper to belong to root.
Run this once, then try again:

  sudo chown root ${path} && sudo chmod 4755 ${path}`;
}

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

const command = isPackaged ? 'lozenge' : 'npx lozenge';

export const NO_DISPLAY = `There is no display, so the editor cannot open (DISPLAY and WAYLAND_DISPLAY are not set).
The command line makes the same edits without one:

  ${command} apply photo.jpg -o flipped.jpg --op flip
  ${command} batch photos -o small --op shrink:factor=2
  ${command} --help`;
