<script lang="ts">
  import { findCommand, type CommandId } from '@shared/commands/table';
  import { commandState, runCommand, shortcutText } from '../platform/commands.svelte';
  import IconButton from './IconButton.svelte';
  import type { Icon } from './types';

  interface Props {
    command: CommandId;
    icon: Icon;
    /** By default, what the menu calls it. */
    label?: string;
    pressed?: boolean;
    large?: boolean;
  }

  let { command, label, ...button }: Props = $props();

  const current = $derived(commandState(command));
  const name = $derived(label ?? current.label ?? findCommand(command)?.label ?? command);
  const shortcut = $derived(shortcutText(command));
</script>

<IconButton
  {...button}
  label={name}
  title={shortcut ? `${name} (${shortcut})` : name}
  disabled={!current.enabled}
  onclick={() => runCommand(command)}
/>
