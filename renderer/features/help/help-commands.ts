import { findCommand, type CommandId } from '@shared/commands/table';
import { host } from '../../platform/bridge';
import { runCommand, type CommandHandlers } from '../../platform/commands.svelte';
import { showDialog } from '../../ui/show-dialog';
import CommandPalette from './CommandPalette.svelte';
import DiagnosticsDialog from './DiagnosticsDialog.svelte';
import ShortcutSheet from './ShortcutSheet.svelte';

async function findAndRun(): Promise<void> {
  const id = await showDialog<object, CommandId>(CommandPalette, {});
  if (id) await (findCommand(id)?.inMain ? host.request('commands.runInMain', id) : runCommand(id));
}

export const HELP_COMMANDS: CommandHandlers = {
  'help.commands': { run: findAndRun },
  'help.shortcuts': { run: () => showDialog(ShortcutSheet, {}) },
  'help.diagnostics': { run: () => showDialog(DiagnosticsDialog, {}) },
};
