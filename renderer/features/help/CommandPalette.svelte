<script lang="ts">
  import { placeOf, searchCommands, toolsFirst } from '@shared/commands/finding';
  import { COMMANDS, type CommandId } from '@shared/commands/table';
  import { Command } from 'bits-ui';
  import { commandState, shortcutText } from '../../platform/commands.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import type { Answering } from '../../ui/show-dialog';

  let { onclose }: Answering<CommandId> = $props();

  const available = toolsFirst(COMMANDS).flatMap((command) => {
    const { enabled, label = command.label } = commandState(command.id);
    return (enabled || command.inMain) && command.id !== 'help.commands' ? { command, label } : [];
  });

  let input = $state<HTMLElement | null>(null);
  let query = $state('');
  const found = $derived(searchCommands(available, query));

  // The dialog would wait for the next frame, and lose the first letters of a quick typist.
  $effect(() => input?.focus());
</script>

<Dialog title="Find a Command" width={460} onclose={() => onclose()}>
  <Command.Root label="Find a command" shouldFilter={false} loop vimBindings={false}>
    <div class="palette">
      <Command.Input
        bind:ref={input}
        class="field"
        placeholder="Type a tool, an operation or a menu item"
        bind:value={query}
      />
      <Command.List class="menu" aria-label="Matches" tabindex={0}>
        <Command.Viewport>
          {#key query}
            {#each found as { command, label } (command.id)}
              <Command.Item
                class="menu-item"
                value={command.id}
                onSelect={() => onclose(command.id)}
              >
                <span class="truncate">{label}</span>
                <span class="place truncate">{placeOf(command)}</span>
                <kbd>{shortcutText(command.id)}</kbd>
              </Command.Item>
            {:else}
              <p class="muted">Nothing that can be used now matches “{query}”.</p>
            {/each}
          {/key}
        </Command.Viewport>
      </Command.List>
    </div>
  </Command.Root>
</Dialog>

<style>
  .palette {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    gap: var(--space-2);
    height: min(360px, 60vh);
  }
  .palette :global(input) {
    height: 32px;
  }
  .palette :global(.menu) {
    padding: 0;
  }
  .place {
    flex: 1;
  }
  .place,
  kbd {
    font: inherit;
    color: var(--text-muted);
  }
  .palette :global(.menu-item[data-selected] > *) {
    color: inherit;
  }
  p {
    padding: var(--space-2);
  }
</style>
