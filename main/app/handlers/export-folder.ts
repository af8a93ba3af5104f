import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import type { BrowserWindow } from 'electron';
import { counted } from '@shared/base/strings/quantities';
import { checkFileNames } from '@shared/files/output/export-outputs';
import type { ChosenFile } from '@shared/protocol/files';
import { ask, choosePaths } from '../dialogs';
import type { Services } from '../services';

const [KEEP_BOTH, REPLACE, CANCEL] = ['Keep Both', 'Replace', 'Cancel'];

/** All get the same number, so that a set stays a set. It goes before an ending such as @2x. */
function withFreeNumber(paths: readonly string[]): string[] {
  for (let number = 2; ; number++) {
    const numbered = paths.map((path) => {
      const stem = path.slice(0, -extname(path).length);
      return stem.replace(/(@[\d.]+x)?$/, `-${number}$1`) + extname(path);
    });
    if (!numbered.some((path) => existsSync(path))) return numbered;
  }
}

/** Asks for one folder for all the names, and then about those that it has. Gives none if the user cancels. */
export async function chooseExportFiles(
  { grants, settings }: Services,
  window: BrowserWindow,
  { names, beside }: { readonly names: readonly string[]; readonly beside?: string | undefined },
): Promise<ChosenFile[]> {
  checkFileNames(names);
  const own = beside === undefined ? undefined : grants.pathOf(beside);
  const start = settings.values.lastExportFolder ?? (own && dirname(own));
  const [folder] = await choosePaths(window, settings, {
    title: `Export ${counted(names.length, 'File')} To`,
    buttonLabel: 'Export',
    ...(start && { defaultPath: start }),
    properties: ['openDirectory', 'createDirectory'],
  });
  if (folder === undefined) return [];
  settings.change({ lastExportFolder: folder });

  const taken = names.filter((name) => existsSync(join(folder, name)));
  const buttons = [KEEP_BOTH, REPLACE, CANCEL];
  const message = `The folder has ${counted(taken.length, 'file')} of the same name.`;
  const detail = `${taken.join('\n')}\n\nKeep Both gives the new files a number.`;
  const answer = taken.length > 0 && buttons[await ask(window, { message, detail, buttons })];
  if (answer === CANCEL) return [];
  const wanted = names.map((name) => join(folder, name));
  const files = (answer === KEEP_BOTH ? withFreeNumber(wanted) : wanted).map((path) =>
    grants.grant(path),
  );
  for (const { grant, path } of files) {
    await mkdir(dirname(path), { recursive: true });
    // The document's own file gets a question of its own as it is written.
    if (answer === REPLACE && path !== own) await grants.allowWriting(grant);
  }
  return files;
}
