import { z } from 'zod';
import { APP_EVENTS, APP_REQUESTS } from '@shared/protocol/app';
import type { Bridge } from '@shared/protocol/bridge';
import { Caller } from '@shared/protocol/caller';
import { chosenFileSchema, type ChosenFile } from '@shared/protocol/files';

const bridge = (window as unknown as { lozengeBridge: Bridge<File> }).lozengeBridge;

export const isMac = bridge.platform === 'darwin';

/** Keys that are no commands, as this system writes them. */
export const KEY_NAMES = isMac
  ? { alt: '⌥', command: '⌘', run: '⌘Enter' }
  : { alt: 'Alt', command: 'Ctrl', run: 'Ctrl+Enter' };

/** Electron's main process. `shared/protocol/app.ts` lists what it can be asked. */
export const host = new Caller(APP_REQUESTS, APP_EVENTS, bridge.send);
bridge.listen((message) => host.receive(message));

export async function grantDropped(files: readonly File[]): Promise<ChosenFile[]> {
  return z.array(chosenFileSchema).parse(await bridge.grantDropped(files));
}
