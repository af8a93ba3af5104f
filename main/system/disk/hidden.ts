import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { windowsFolder } from '../runtime/locations';

/** attrib takes no longer path. */
const MAX_PATH = 259;
const OPTIONS = { windowsHide: true, timeout: 5000 };

/** For a name that begins with a dot, which means nothing to Windows. If this fails, it only shows. */
export async function markHidden(path: string): Promise<void> {
  const whole = resolve(path);
  if (process.platform !== 'win32' || whole.length > MAX_PATH) return;
  const attrib = join(windowsFolder(), 'System32', 'attrib.exe');
  await new Promise((done) => execFile(attrib, ['+h', whole], OPTIONS, done));
}
