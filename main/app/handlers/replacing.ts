import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import { kindOfPath } from '@shared/files/formats/formats';
import { ask } from '../dialogs';
import type { Grants } from '../security/grants';

const [REPLACE, ELSEWHERE, CANCEL] = ['Replace', 'Save As…', 'Cancel'];

const REASONS_TO_ASK = {
  none: 'This is the file that you opened. Its original pixels will be replaced by your edits. Save As can make a project, which keeps both.',
  outdated:
    'Another program has changed this file since you opened or saved it. Those changes will be lost.',
  given: undefined,
};

const REASONS_FOR_A_PROJECT = {
  ...REASONS_TO_ASK,
  none: 'Part of this project could not be read, and that part will be lost.',
  outdated: 'This file has changed since you opened or saved it. Those changes will be lost.',
};

interface Replacement {
  readonly grant: string;
  /** It is the file of the document that is to be written. */
  readonly own: boolean;
  /** Sentences about what the file has, and the new one would not. */
  readonly losses: readonly string[];
}

/** Asks if writing would lose something. Gives nothing when the writing may go ahead. */
export async function askToReplace(
  window: BrowserWindow,
  grants: Grants,
  { grant, own, losses }: Replacement,
): Promise<'elsewhere' | 'cancelled' | undefined> {
  const name = basename(grants.pathOf(grant));
  const consent = await grants.writingConsent(grant, own);
  const reason = (kindOfPath(name) === 'project' ? REASONS_FOR_A_PROJECT : REASONS_TO_ASK)[consent];
  const listed = losses.map((loss) => (losses.length > 1 ? `• ${loss}` : loss)).join('\n');
  const detail = [listed, reason].filter(Boolean).join('\n\n');
  if (!detail) return undefined;
  // Enter replaces a file only where all that goes is what the user has edited away.
  const onlyEdits = losses.length === 0 && consent === 'none' && kindOfPath(name) !== 'project';
  const buttons = onlyEdits ? [REPLACE, ELSEWHERE, CANCEL] : [ELSEWHERE, REPLACE, CANCEL];
  const answer = buttons[await ask(window, { message: `Replace “${name}”?`, detail, buttons })];
  if (answer === REPLACE) return undefined;
  return answer === ELSEWHERE ? 'elsewhere' : 'cancelled';
}
