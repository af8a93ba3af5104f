import { basename } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import type { UsedKernel } from '@shared/files/project/kernels';
import { TrustedKernels } from '../storage/trusted-kernels';
import { ask } from './dialogs';

const MOST_KERNELS_NAMED = 5;

/** Asks about those of a file's kernels that are from elsewhere. Gives the ones to switch off, or nothing if the user cancels. */
export async function askAboutKernels(
  window: BrowserWindow,
  path: string,
  kernels: readonly UsedKernel[],
): Promise<string[] | undefined> {
  const trusted = new TrustedKernels(app.getPath('userData'));
  const strangers = trusted.strangers(kernels);
  if (strangers.length === 0) return [];
  const names = strangers.slice(0, MOST_KERNELS_NAMED).map(({ name }) => name.slice(0, 80));
  const list = [...names, ...(strangers.length > names.length ? ['and more'] : [])].join(', ');
  const choice = await ask(window, {
    message: `“${basename(path)}” has custom kernels from elsewhere.`,
    detail:
      `A kernel is a program that runs on your GPU. It cannot reach your files, but a bad one can freeze the screen. This file has: ${list}.\n\n` +
      'If you open it with them switched off, you can read each one and then switch it on in the Operations panel.',
    buttons: ['Switch Them Off', 'Run Them', 'Cancel'],
  });
  if (choice === 0) return strangers.map(({ reference }) => reference);
  if (choice !== 1) return undefined;
  await trusted.add(strangers);
  return [];
}
