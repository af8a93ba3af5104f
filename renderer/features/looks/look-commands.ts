import { counted } from '@shared/base/strings/quantities';
import { layout } from '../../editor/layout.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { overrideCommands, registerCommands } from '../../platform/commands.svelte';
import { folders } from '../folder/folders.svelte';
import { copied, copyLook, giveLook } from './looks.svelte';
import { presets } from './presets.svelte';

/** Copying and pasting operations, and presets. Call it once. */
export function connectLooks(workspace: Workspace): void {
  const hasPicture = (): boolean => (workspace.active ?? folders.current?.current) !== undefined;
  const inGrid = (): boolean => (folders.current?.showsGrid ?? false) && hasPicture();
  const copy = { run: () => copyLook(workspace), enabled: hasPicture };
  const paste = {
    run: () => copied.look && giveLook(workspace, 'Paste Operations', copied.look),
    enabled: () => hasPicture() && copied.look !== undefined,
    label() {
      const count = folders.current?.inFront ? folders.current.chosen.size : 1;
      return count > 1 ? `Paste Operations to ${counted(count, 'Picture')}` : undefined;
    },
  };
  registerCommands({
    'looks.copy': copy,
    'looks.paste': paste,
    'looks.savePreset': { run: () => presets.saveFrom(workspace), enabled: hasPicture },
    'looks.presets': {
      run() {
        layout.lower = 'presets';
        if (inGrid()) folders.current?.show('picture');
      },
      enabled: hasPicture,
    },
  });
  overrideCommands({
    'edit.copy': { ...copy, enabled: inGrid },
    'edit.paste': { run: paste.run, enabled: () => inGrid() && paste.enabled() },
  });
}
