import { rename } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { errorCode } from './file-errors';

const HELD = ['EPERM', 'EBUSY', 'EACCES'];
/** About four seconds in all. */
const PAUSES_MILLISECONDS = [20, 50, 100, 200, 400, 800, 800, 800, 800];

/** Windows cannot rename a file while a virus scanner or an indexer has it open, which passes. */
export async function renamePatiently(from: string, to: string): Promise<void> {
  for (const pause of process.platform === 'win32' ? PAUSES_MILLISECONDS : []) {
    try {
      await rename(from, to);
      return;
    } catch (error) {
      if (!HELD.includes(errorCode(error) ?? '')) throw error;
    }
    await delay(pause);
  }
  await rename(from, to);
}
