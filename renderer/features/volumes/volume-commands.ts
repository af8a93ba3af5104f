import { projectStack } from '@shared/operations/compose/project-stack';
import { guessRawLayout, type RawLayout } from '@shared/imaging/volumes/raw-layout';
import { addOperation } from '../operations/stack-actions';
import type { Workspace } from '../../editor/workspace.svelte';
import { activities } from '../../editor/activities.svelte';
import { host } from '../../platform/bridge';
import type { CommandHandlers } from '../../platform/commands.svelte';
import { showDialog } from '../../ui/show-dialog';
import RawVolumeDialog from './RawVolumeDialog.svelte';

function askForLayout(name: string): Promise<RawLayout | undefined> {
  return showDialog<{ name: string; initial: RawLayout }, RawLayout>(RawVolumeDialog, {
    name,
    initial: guessRawLayout(name),
  });
}

async function openVolume(workspace: Workspace, kind: 'folder' | 'raw'): Promise<void> {
  const file = await host.request('volumes.choose', kind);
  if (!file) return;
  const raw = kind === 'raw' ? await askForLayout(file.name) : undefined;
  if (kind === 'raw' && !raw) return;
  const image = await activities.run(`Opening ${file.name}`, 'reading', (controls) =>
    host.request('volumes.import', { grant: file.grant, raw }, controls),
  );
  await addOperation(workspace.openImage(image), projectStack);
}

export function volumeCommands(workspace: Workspace): CommandHandlers {
  return {
    'file.openSliceFolder': { run: () => openVolume(workspace, 'folder') },
    'file.openRawVolume': { run: () => openVolume(workspace, 'raw') },
  };
}
