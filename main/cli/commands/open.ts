import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '@shared/base/errors';
import { editorCommand, hasDisplay, NO_DISPLAY, sandboxAdvice } from '../../system/runtime/launch';
import { isCheckout } from '../../system/runtime/locations';
import { EXIT } from '../exit';

/** Opens the editor, and waits for it to close. */
export async function open(files: readonly string[]): Promise<number> {
  if (!hasDisplay()) throw new UserError('unavailable', NO_DISPLAY);
  const { executable, args, env } = editorCommand(files.map((file) => resolve(file)));
  if (!existsSync(executable)) {
    throw new UserError(
      'unavailable',
      isCheckout
        ? 'The editor is not installed. Run "npm run setup" to install it.'
        : 'This is the command line alone. Install the desktop app for the editor, or run "lozenge --help".',
    );
  }
  const editor = spawn(executable, args, { env, stdio: 'inherit' });
  process.once('SIGTERM', () => editor.kill());
  const [status] = (await once(editor, 'exit')) as [number | null];
  if (status === 0) return EXIT.done;
  const advice = sandboxAdvice();
  if (advice) throw new UserError('unavailable', advice);
  return EXIT.failed;
}
