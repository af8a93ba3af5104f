import { existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { cliEntry, projectRoot } from '../../main/system/runtime/locations';

export { projectRoot };
export const cliPath = cliEntry;

/** Pictures from other sources, kept outside the project. Tests skip when they are absent. */
export const sharedImages = join(projectRoot, '..', 'shared', 'images');
export const hasSharedImages = existsSync(sharedImages);

const temporaryFolders: string[] = [];

afterAll(() => {
  for (const folder of temporaryFolders.splice(0))
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});

/** A new empty folder, removed when the test file ends. */
export function temporaryFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'lozenge-test-')));
  temporaryFolders.push(folder);
  return folder;
}

/** Wine makes no links, not even the junctions that any user of Windows may make. */
export function canLinkFolders() {
  const folder = temporaryFolder();
  try {
    symlinkSync(folder, join(folder, 'link'), 'junction');
    return true;
  } catch {
    return false;
  }
}
