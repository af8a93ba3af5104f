import { cp, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { electronFolder, nodeFileName, projectRoot } from '../../main/system/runtime/locations';
import { renderIcon } from '../build/icon';
import { ensureLensData } from '../setup/lens-data';
import { thirdPartyLicences } from './licences';
import { fileTypeMacro } from './windows';

export const stagingFolder = join(projectRoot, '.cache', 'package');

/** Distributions and Homebrew build Node against libraries that other machines do not have. */
function checkNodeStandsAlone(): void {
  const shared = Object.entries(process.config.variables).some(
    ([name, value]) => name.startsWith('node_shared') && String(value) === 'true',
  );
  if (!shared) return;
  throw new Error(
    `${process.execPath} needs shared libraries, so it cannot go in the app. Package with a Node from nodejs.org.`,
  );
}

/** Gathers what electron-builder.yml expects to find in the staging folder. */
export async function stageResources(): Promise<void> {
  checkNodeStandsAlone();
  await ensureLensData();
  await rm(stagingFolder, { recursive: true, force: true });
  await renderIcon(join(stagingFolder, 'icon.png'), 1024);
  await writeFile(join(stagingFolder, 'file-types.nsh'), fileTypeMacro());

  const resources = join(stagingFolder, 'resources');
  await cp(process.execPath, join(resources, 'node', nodeFileName));
  await writeFile(join(resources, 'THIRD-PARTY-LICENCES.txt'), thirdPartyLicences());
  // Elsewhere, electron-builder keeps these beside the executable.
  if (process.platform !== 'darwin') return;
  await cp(join(electronFolder(), 'LICENSE'), join(resources, 'LICENSE.electron.txt'));
  const chromium = 'LICENSES.chromium.html';
  await cp(join(electronFolder(), chromium), join(resources, chromium));
}
