<script lang="ts">
  import { findCommand, type CommandId } from '@shared/commands/table';
  import { ContextMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { commandState, runCommand } from '../../platform/commands.svelte';

  const COMMANDS: readonly CommandId[] = [
    'layer.rename',
    'layer.duplicate',
    'layer.group',
    'layer.ungroup',
    'layer.togglePhoto',
    'mask.add',
    'mask.select',
    'mask.delete',
    'effects.copy',
    'effects.paste',
    'effects.clear',
    'layer.mergeDown',
    'layer.rasterise',
    'layer.flatten',
    'layer.delete',
  ];

  /** What a right click on `target` offers for the selected layer. Spread the attributes on it. */
  let { target }: { target: Snippet<[Record<string, unknown>]> } = $props();

  let chosen: CommandId | undefined;

  /** The menu gives the focus back as it closes, which would end a renaming begun before that. */
  function runChosen(): void {
    const command = chosen;
    chosen = undefined;
    if (command) setTimeout(() => runCommand(command));
  }
</script>

<ContextMenu.Root>
  <ContextMenu.Trigger>
    {#snippet child({ props })}{@render target(props)}{/snippet}
  </ContextMenu.Trigger>
  <ContextMenu.Portal>
    <ContextMenu.Content
      class="popover menu"
      aria-label="Layer"
      collisionPadding={8}
      onCloseAutoFocus={runChosen}
    >
      {#each COMMANDS.filter((id) => commandState(id).enabled) as id (id)}
        <ContextMenu.Item class="menu-item" onSelect={() => (chosen = id)}>
          {commandState(id).label ?? findCommand(id)?.label}
        </ContextMenu.Item>
      {/each}
    </ContextMenu.Content>
  </ContextMenu.Portal>
</ContextMenu.Root>
