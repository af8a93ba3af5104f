import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { windowsFolder } from '../runtime/locations';

/** For a name that begins with a dot, which means nothing to Windows. If this fails, it only shows. */
export async function markHidden(path: string): Promise<void> {
  if (process.platform !== 'win32') return;
  const attrib = join(windowsFolder(), 'System32', 'attrib.exe');
  await new Promise((done) => execFile(attrib, ['+h', resolve(path)], { windowsHide: true }, done));
}
